//! What `web/game-worker.js` calls.

use wasm_bindgen::prelude::*;

#[derive(Default)]
#[wasm_bindgen]
pub struct Server(vivarium_runtime::Server);

#[wasm_bindgen]
impl Server {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        vivarium_picture::video::use_encoder(crate::encoding::start);
        Self::default()
    }

    pub fn receive(&mut self, message: &[u8]) {
        self.0.receive(message);
    }

    pub fn work(&mut self) -> bool {
        self.0.work()
    }

    #[wasm_bindgen(js_name = takeReply)]
    pub fn take_reply(&mut self) -> Option<Vec<u8>> {
        self.0.take_reply()
    }
}
