//! Where a script or a tour sends its requests.

use crate::look::Look;
use crate::transport::Transport;

/// Takes requests, and carries them out in order once the caller has returned.
pub trait Controls {
    fn transport(&mut self, request: Transport);
    fn look(&mut self, request: Look);
}

#[cfg(feature = "bevy")]
impl Controls for bevy_ecs::system::Commands<'_, '_> {
    fn transport(&mut self, request: Transport) {
        self.trigger(request);
    }

    fn look(&mut self, request: Look) {
        self.trigger(request);
    }
}
