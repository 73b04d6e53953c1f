use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::known::{P, Q, TEXTBOOK_CUBED};
use crate::support::{Finished, finish, pairkit};

/// Only turns a deadlock into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let mut child = pairkit("pair --output-format uncompressed").spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    thread::spawn(move || BufReader::new(output).lines().try_for_each(|line| sender.send(line)));
    for ending in ["\n", "\r\n", "\r", "\n# the start of another line"] {
        input.write_all(format!("{P} {Q}{ending}").as_bytes()).unwrap();
        assert_eq!(answers.recv_timeout(PATIENCE).unwrap().unwrap(), TEXTBOOK_CUBED);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_overlong_line_is_refused_before_its_end() {
    let mut child = pairkit("pair").spawn().unwrap();
    let sent = io::copy(&mut io::repeat(b'a').take(1 << 26), child.stdin.as_mut().unwrap());
    assert_eq!(sent.unwrap_err().kind(), io::ErrorKind::BrokenPipe);
    Finished::from(child.wait_with_output().unwrap()).refused(&["line 1", "too long"]);
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_a_verdict() {
    for (arguments, status) in [("pair", 0), ("pair --check", 1), ("curves", 0), ("--help", 0)] {
        let (_, closed) = io::pipe().unwrap();
        let finished = finish(pairkit(arguments).stdout(closed), format!("{P} {Q}").as_bytes());
        assert_eq!((finished.status, finished.err.as_str()), (status, ""), "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    for arguments in ["pair", "pair --product", "pair --check", "curves", "--help"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        finish(pairkit(arguments).stdout(full), format!("{P} {Q}").as_bytes())
            .refused(&["cannot write to standard output"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_input() {
    for arguments in ["pair", "pair --product"] {
        let mut child = pairkit(arguments).stdout(std::process::Stdio::null()).spawn().unwrap();
        let status = format!("/proc/{}/status", child.id());
        let mut peak_kib_after = |lines| {
            // Once a comment longer than any pipe is written, the lines before it have been read.
            let text = format!("{P} {Q}\n").repeat(lines) + &"#".repeat(1 << 21) + "\n";
            child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
            let status = std::fs::read_to_string(&status).unwrap();
            let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next();
            peak.unwrap().parse::<u64>().unwrap()
        };
        let (early, late) = (peak_kib_after(300), peak_kib_after(2000));
        // Merely keeping the text of those lines would take 566 KiB.
        assert!(late < early + 400, "{arguments}: {early} KiB, then {late} KiB");
        assert!(child.wait().unwrap().success());
    }
}
