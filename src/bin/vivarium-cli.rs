//! Vivarium's command line.

fn main() -> std::process::ExitCode {
    vivarium_cli::main()
}
