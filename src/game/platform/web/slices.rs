//! The time between frames, which `web/slices.js` hands out to tasks.

use std::time::Duration;

use vivarium_runtime::pool;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./slices.js")]
extern "C" {
    #[wasm_bindgen(js_name = onSlice)]
    fn on_slice(work: JsValue);
    #[wasm_bindgen(js_name = requestSlice)]
    fn request_slice();
}

pub fn prepare() {
    let work = |milliseconds: u32| pool::run_slice(Duration::from_millis(milliseconds.into()));
    on_slice(Closure::<dyn Fn(u32)>::new(work).into_js_value());
    pool::on_slice_wanted(request_slice);
}
