//! The Web Workers that `web/workers.js` starts for the runtime.

use vivarium_runtime::pool::{self, Connection, Lost, Program, Workers};
use wasm_bindgen::prelude::*;

use super::slices;
use crate::game::platform::events::wake;

#[wasm_bindgen(raw_module = "./workers.js")]
extern "C" {
    #[wasm_bindgen(js_name = onWorkerNews)]
    fn on_worker_news(listener: JsValue);
    #[wasm_bindgen(js_name = areWorkersReady)]
    fn are_workers_ready() -> bool;
    #[wasm_bindgen(js_name = countCores)]
    fn count_cores() -> usize;
    #[wasm_bindgen(js_name = startWorker)]
    fn start_worker(is_finder: bool) -> u32;
    #[wasm_bindgen(js_name = sendToWorker)]
    fn send_to_worker(id: u32, message: Vec<u8>);
    #[wasm_bindgen(catch, js_name = takeReply)]
    fn take_reply(id: u32) -> Result<Option<Vec<u8>>, JsValue>;
    #[wasm_bindgen(js_name = endWorker)]
    fn end_worker(id: u32);
}

pub fn prepare() {
    let listener = || {
        // A task may be waiting for the reply, too.
        slices::request_slice();
        wake();
    };
    on_worker_news(Closure::<dyn Fn()>::new(listener).into_js_value());
    pool::use_workers(&WebWorkers);
}

struct WebWorkers;

impl Workers for WebWorkers {
    fn start(&self, program: Program) -> Box<dyn Connection> {
        Box::new(WebWorker(start_worker(program == Program::Finder)))
    }

    fn are_ready(&self) -> bool {
        are_workers_ready()
    }

    fn cores(&self) -> usize {
        count_cores()
    }
}

struct WebWorker(u32);

impl Connection for WebWorker {
    fn send(&self, message: Vec<u8>) {
        send_to_worker(self.0, message);
    }

    fn receive(&self) -> Result<Option<Vec<u8>>, Lost> {
        take_reply(self.0).map_err(|_| Lost)
    }
}

impl Drop for WebWorker {
    fn drop(&mut self) {
        end_worker(self.0);
    }
}
