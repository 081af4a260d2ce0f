//! The `gridproof` command.

fn main() -> std::process::ExitCode {
    gridproof::command_line()
}
