use crate::known::*;
use crate::support::{finish, pairkit, run};

const PLAIN: &str = "pair --output-format uncompressed";

/// Zcash's third flag bit picks the other y.
fn minus_p() -> String {
    P.replacen('9', "b", 1)
}

/// The twelve coefficients of 1 in GT.
fn one(digits: usize) -> String {
    format!("{:0>digits$}{}", 1, "0".repeat(11 * digits))
}

/// EIP-2537 pads each coefficient to 64 bytes.
fn eip2537(uncompressed: &str, order: &[usize]) -> String {
    order.iter().map(|index| format!("{:0>128}", &uncompressed[96 * index..][..96])).collect()
}

#[test]
fn the_generators_give_the_published_values() {
    let line = format!("{P} {Q}\n");
    for mode in ["", "--product"] {
        assert_eq!(run(&format!("{PLAIN} {mode}"), &line).succeeded().trim(), TEXTBOOK_CUBED);
        let exact = run(&format!("{PLAIN} {mode} --algorithm Optimal-Ate"), &line);
        assert_eq!(exact.succeeded().trim(), TEXTBOOK);
    }
}

#[test]
fn values_are_compressed_by_default() {
    let bytes = hex::decode(run("pair", format!("{P} {Q}")).succeeded().trim()).unwrap();
    let gt = pairkit::curve("bls12-381").unwrap().gt();
    assert_eq!(bytes.len(), 192);
    assert_eq!(gt.from_bytes(&bytes), gt.from_bytes(&hex::decode(TEXTBOOK_CUBED).unwrap()));
}

#[test]
fn ordinary_variations_give_the_same_value() {
    let (p_eip, q_eip) = (eip2537(P_UNCOMPRESSED, &[0, 1]), eip2537(Q_UNCOMPRESSED, &[1, 0, 3, 2]));
    let inputs = [
        format!("  {P}\t{Q}  \r\n"),
        format!("{P},{Q},,\r"),
        format!("\u{feff}sep=;\r\nG1;G2\r\n\"{P}\";\"{Q}\";\r\n;;\r\n"),
        format!("0X{} , 0x{Q}", P.to_uppercase()),
        format!("'{P}'\u{a0}“{Q}”"),
        format!("# café\n\n{P} {Q}# e(P, Q)\n \n#"),
        format!("#{0}\n{P} {Q} #{0}\n", "long ".repeat(50_000)),
        format!("{P_UNCOMPRESSED} {Q}"),
        format!("{P} {Q_UNCOMPRESSED}"),
        format!("{p_eip} {q_eip}"),
        format!("0x{p_eip}{q_eip}"),
    ];
    for (index, input) in inputs.iter().enumerate() {
        assert_eq!(run(PLAIN, input).succeeded().trim(), TEXTBOOK_CUBED, "input {index}");
    }
}

#[test]
fn other_encodings_of_text_are_read() {
    let text = format!("\u{feff}# é\r\n{P} {Q}\r\n");
    let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let latin1 = [b"# \xe9\n", format!("{P} {Q}").as_bytes()].concat();
    for input in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1] {
        assert_eq!(run(PLAIN, input).succeeded().trim(), TEXTBOOK_CUBED);
    }
}

#[test]
fn a_file_or_a_dash_names_the_input() {
    let (file, line) = (tempfile::NamedTempFile::new().unwrap(), format!("{P} {Q}"));
    std::fs::write(&file, &line).unwrap();
    assert_eq!(finish(pairkit(PLAIN).arg(file.path()), b"").succeeded().trim(), TEXTBOOK_CUBED);
    assert_eq!(run(&format!("{PLAIN} -"), line).succeeded().trim(), TEXTBOOK_CUBED);
}

#[test]
fn eip197_points_and_its_identity_are_read() {
    let input = format!("{BN254_P} {BN254_Q}\n{} {BN254_Q}\n", "0".repeat(128));
    for option in ["", "--input-format EIP-197"] {
        let values = run(&format!("{PLAIN} --curve bn254 {option}"), &input).succeeded();
        assert_eq!(values, format!("{BN254_VALUE}\n{}\n", one(64)));
    }
}

#[test]
fn values_keep_their_order_across_batches() {
    let identity = format!("{:0<96}", "c0");
    let is_identity = |index: usize| index % 7 == 3;
    let line = |index| format!("{} {Q}\n", if is_identity(index) { &identity } else { P });
    let values = run(PLAIN, (0..300).map(line).collect::<String>()).succeeded();
    let one = one(96);
    let expected = (0..300).map(|index| if is_identity(index) { &one } else { TEXTBOOK_CUBED });
    assert!(values.lines().eq(expected));
}

#[test]
fn a_product_spans_batches() {
    let input = format!("{P} {Q}\n").repeat(150) + &format!("{} {Q}\n", minus_p()).repeat(149);
    assert_eq!(run(&format!("{PLAIN} --product"), input).succeeded().trim(), TEXTBOOK_CUBED);
}

#[test]
fn a_check_gives_its_verdict_as_a_word_and_a_status() {
    assert_eq!(run("pair --check", format!("{P} {Q}\n{} {Q}", minus_p())).succeeded(), "true\n");
    let failed = run("pair --check", format!("{P} {Q}\n{P} {Q}"));
    assert_eq!((failed.status, failed.out.as_str(), failed.err.as_str()), (1, "false\n", ""));
}

#[test]
fn an_empty_input_passes_a_check_only_on_request() {
    run("pair --check", "# nothing\n").refused(&["holds no pairs", "--allow-empty"]);
    assert_eq!(run("pair --check --allow-empty", "").succeeded(), "true\n");
    for (arguments, output) in [("pair", String::new()), ("pair --product", "0".repeat(384) + "\n")]
    {
        let finished = run(arguments, "G1,G2\n");
        assert_eq!((finished.status, finished.out), (0, output));
        assert_eq!(finished.err, "warning: standard input holds no pairs\n");
    }
}
