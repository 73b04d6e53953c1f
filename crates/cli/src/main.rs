//! The `pairkit` binary.

fn main() -> std::process::ExitCode {
    pairkit_cli::run(std::env::args_os()).into()
}
