//! The server for live games.

fn main() -> std::process::ExitCode {
    filotto::server::main()
}
