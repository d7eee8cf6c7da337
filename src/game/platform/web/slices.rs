//! The time between frames, which `web/slices.js` hands out to tasks.

use std::time::Duration;

use vivarium_runtime::pool;
use wasm_bindgen::prelude::*;

const SLICE: Duration = Duration::from_millis(4);

#[wasm_bindgen(raw_module = "./slices.js")]
extern "C" {
    #[wasm_bindgen(js_name = onSlice)]
    fn on_slice(work: JsValue);
    #[wasm_bindgen(js_name = requestSlice)]
    pub fn request_slice();
}

pub fn prepare() {
    on_slice(Closure::<dyn Fn()>::new(|| pool::run_slice(SLICE)).into_js_value());
    pool::on_slice_wanted(request_slice);
}
