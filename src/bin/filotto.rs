//! The command-line program.

fn main() -> std::process::ExitCode {
    filotto::cli::main()
}
