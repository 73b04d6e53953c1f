use crate::known::*;
use crate::support::run;

#[test]
fn a_bad_line_gives_its_number_the_point_and_the_reason() {
    // On y² = x³ + 4, the point (0, 2) has order 3.
    let (small_order, off_curve) = (format!("{:0>192}", 2), format!("{:0>192}", 3));
    for (line, phrases) in [
        (format!("{} {Q}", &P[1..]), ["first point", "wrong length: 95 hex digits, not 96"]),
        (format!("{P} {}", &Q[2..]), ["second point", "wrong length: 190"]),
        (format!("{P} 0x12g4"), ["second point", "not hex: character 5 is 'g'"]),
        (format!("{off_curve} {Q}"), ["first point", "not on the curve"]),
        (format!("{small_order} {Q}"), ["first point", "not in the subgroup"]),
        (format!("{MODULUS}{MODULUS} {Q}"), ["first point", "out of range"]),
        (format!("{Q} {P}"), ["G2 point comes before", "swap them"]),
        (format!("{Q_UNCOMPRESSED} {P_UNCOMPRESSED}"), ["G2 point comes before", "swap them"]),
        (format!("{Q}{P}"), ["G2 point comes before", "swap them"]),
        (format!("{BN254_P} {BN254_Q}"), ["wrong length", "valid with --curve bn254"]),
        (P.into(), ["expected a G1 point and then a G2 point", "one value"]),
        (format!("{P} {Q} {P}"), ["expected a G1 point and then a G2 point", "3 values"]),
        ("G2,G1".into(), ["G2 point comes before", "swap them"]),
        (format!("{P},{Q},note"), ["value 3", "only two points"]),
        ("My points".into(), ["not hex", "put # before"]),
        (format!("{P} \x1b[2J"), ["second point", "U+001B"]),
    ] {
        let message = run("pair", format!("# one\r\n\r{line}\n")).refused(&phrases);
        assert!(message.starts_with("error: standard input, line 3: "), "{message}");
        assert_is_safe(&message);
    }
}

#[track_caller]
fn assert_is_safe(message: &str) {
    assert!(message.split(|c: char| !c.is_ascii_hexdigit()).all(|run| run.len() <= 8), "{message}");
    assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
}

#[test]
fn results_before_a_bad_line_are_printed_but_no_product_is() {
    let input = format!("{P} {Q}\n{P} {Q}\n{P}\n{P} {Q}\n");
    let finished = run("pair --output-format uncompressed", &input);
    assert_eq!((finished.status, finished.out), (2, format!("{TEXTBOOK_CUBED}\n").repeat(2)));
    run("pair --product", &input).refused(&["line 3"]);
    run("pair --check", &input).refused(&["line 3"]);
}

#[test]
fn exchanged_halves_of_an_ethereum_point_are_recognised() {
    let exchanged: String = [1, 0, 3, 2].map(|index| &BN254_Q[64 * index..][..64]).concat();
    run("pair --curve bn254", format!("{BN254_P} {exchanged}"))
        .refused(&["second point", "exchange the two halves"]);
}

#[test]
fn a_named_format_excludes_the_others() {
    run("pair --input-format eip2537", format!("{P} {Q}")).refused(&["not 256 (eip2537)"]);
}

#[test]
fn options_that_do_not_apply_are_refused_without_input() {
    run("pair --input-format eip197", "").refused(&["choose from", "eip2537"]);
    run("pair --output-format eip2537", "").refused(&["choose from compressed, uncompressed"]);
    run("pair --algorithm guess", "").refused(&["optimal-ate"]);
}

#[test]
fn arguments_are_not_echoed_raw() {
    assert_is_safe(&run(&format!("pair {P}"), "").refused(&["cannot read 97f1d3a7..."]));
    assert_is_safe(&run(&format!("pair {P} {Q}"), "").refused(&["unexpected argument"]));
    assert_is_safe(&run("pair \x1b[2J\x07", "").refused(&["cannot read"]));
    run("pair .", "").refused(&["cannot read ."]);
}

#[test]
fn the_limit_on_a_line_is_exact() {
    let line = |length: usize| format!("{P}{}{Q}\n", " ".repeat(length - P.len() - Q.len()));
    assert_eq!(run("pair", line(65_536)).succeeded().lines().count(), 1);
    run("pair", line(65_537)).refused(&["line 1", "too long", "65536"]);
}
