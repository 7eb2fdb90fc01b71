//! A simulated board on a pseudo-terminal.

mod relay;
mod terminal;

use permafrost_hdl::design::Design;

use crate::{Error, Settings};

/// Serves a simulated board until the settings' watch stops it. `ready` is told the port's path.
///
/// ```
/// use permafrost::{Device, EngineKind, Error, Settings, Watch};
///
/// let watch = Watch::default();
/// let settings = Settings::new(Device::Sim).watch(watch.clone());
/// permafrost::serve(&settings, &settings.design(&[EngineKind::Line])?, |port| {
///     println!("a client may open {port}");
///     watch.cancel();
///     Ok::<(), Error>(())
/// })?;
/// # Ok::<(), Error>(())
/// ```
pub fn serve<E: From<Error>>(
    settings: &Settings,
    design: &Design,
    ready: impl FnOnce(&str) -> Result<(), E>,
) -> Result<(), E> {
    let failed = |cause| Error::tool(format!("the pseudo-terminal failed: {cause}"));
    let board = settings.simulate(design)?;
    let terminal = terminal::Terminal::open(design.baud).map_err(failed)?;
    ready(&terminal.path)?;
    let mut relay = relay::Relay::new(board, design, terminal);
    while settings.watch.check().is_ok() {
        relay.step(&settings.watch).map_err(failed)?;
    }
    Ok(relay.board.finish().map_err(Error::from)?)
}
