fn main() -> std::process::ExitCode {
    hatchbot::cli::main()
}
