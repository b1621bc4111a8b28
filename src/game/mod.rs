pub fn play(_: Option<&std::path::Path>) -> anyhow::Result<()> {
    Ok(())
}
