//! Requests to stop the program.

/// Calls `handler` on Ctrl+C, SIGTERM and SIGHUP. If SIGHUP is ignored, as under `nohup`, it stays so.
#[allow(unsafe_code)]
pub fn on_stop(handler: impl FnMut() + Send + 'static) -> Result<(), ctrlc::Error> {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    #[cfg(unix)]
    let before = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction
    };
    let result = ctrlc::set_handler(handler);
    #[cfg(unix)]
    if before == libc::SIG_IGN {
        // SAFETY: ignoring a signal installs no code and touches no memory.
        unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    }
    result
}
