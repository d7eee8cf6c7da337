//! What `web/finder-worker.js` calls. It is a module of its own, so that a page downloads it only
//! for a search.
#![cfg(target_arch = "wasm32")]

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
struct Server(vivarium_runtime::Server);

#[wasm_bindgen]
impl Server {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(vivarium_runtime::Server::finder())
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
