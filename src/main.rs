//! The `kingsnake` command.

fn main() -> std::process::ExitCode {
    kingsnake::cli::run()
}
