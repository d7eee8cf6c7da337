//! What `web/player-worker.js` calls.

use std::time::Duration;

use emath::{Pos2, Vec2};
use serde::Serialize;
use serde_wasm_bindgen::{Error, Serializer, from_value};
use vivarium_engine::Budget;
use vivarium_engine::annotations::Annotation;
use vivarium_viewer::{Look, Transport};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::drawing::Painter;
use crate::opening::open;
use crate::player::Player;

/// How long stepping may hold up a frame, and the other players of this Worker.
const SLICE: Duration = Duration::from_millis(6);
/// The most cells that a page can ask for.
const MOST_CELLS: usize = 1_000_000;

#[wasm_bindgen(js_name = Player)]
pub struct Handle {
    player: Player,
    painter: Painter,
    warnings: Vec<String>,
}

/// What stays the same from frame to frame.
#[derive(Serialize)]
struct About<'a> {
    name: &'a str,
    stops: u32,
    /// Each annotation's text.
    labels: Vec<Option<&'a str>>,
    warnings: &'a [String],
}

fn to_value(value: &impl Serialize) -> Result<JsValue, Error> {
    value.serialize(&Serializer::new().serialize_large_number_types_as_bigints(true))
}

fn within_slice<T>(work: impl FnOnce(Budget) -> T) -> T {
    let start = Instant::now();
    work(Budget::until(&|| start.elapsed() >= SLICE))
}

#[wasm_bindgen(js_class = Player)]
impl Handle {
    /// If the pattern cannot be opened, it throws the cause as a string.
    #[wasm_bindgen(constructor)]
    pub fn new(
        bytes: &[u8],
        language: &str,
        memory_mib: u32,
        screen: JsValue,
    ) -> Result<Self, JsValue> {
        let (timeline, warnings) = open(bytes, language, memory_mib.into())?;
        let player = Player::new(timeline, from_value(screen)?);
        Ok(Self { player, painter: Painter::default(), warnings })
    }

    pub fn about(&self) -> Result<JsValue, Error> {
        let details = self.player.timeline.details();
        to_value(&About {
            name: &details.name,
            stops: details.markup.tour.len() as u32,
            labels: details.markup.annotations.iter().map(Annotation::text).collect(),
            warnings: &self.warnings,
        })
    }

    pub fn resume(&mut self, handover: JsValue) -> Result<(), Error> {
        from_value(handover).map(|handover| self.player.resume(handover))
    }

    pub fn measure(&mut self, label_sizes: &[f32]) {
        self.painter.set_label_sizes(label_sizes.as_chunks().0.to_vec());
    }

    pub fn command(&mut self, id: &str) {
        self.player.command(id);
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, generation: u128) {
        self.player.transport(Transport::GoTo(generation));
    }

    #[wasm_bindgen(js_name = setSpeed)]
    pub fn set_speed(&mut self, speed: f64) {
        self.player.transport(Transport::SetSpeed(speed));
    }

    pub fn grab(&mut self, x: f32, y: f32, right: f32, down: f32, zoom: f64) {
        self.player.look(Look::Grab { anchor: Pos2::new(x, y), by: Vec2::new(right, down), zoom });
    }

    #[wasm_bindgen(js_name = zoomAt)]
    pub fn zoom_at(&mut self, x: f32, y: f32, factor: f64) {
        self.player.look(Look::ZoomAt(Pos2::new(x, y), factor));
    }

    pub fn frame(&mut self, seconds: f64, screen: JsValue) -> Result<JsValue, Error> {
        self.player.set_screen(from_value(screen)?);
        let wants_another = within_slice(|budget| self.player.tick(seconds, budget));
        to_value(&self.painter.frame(&self.player, wants_another))
    }

    pub fn work(&mut self) -> bool {
        within_slice(|budget| self.player.work(budget))
    }

    /// The x, y and state of each cell that is not in state 0, or `None` if there are too many.
    pub fn cells(&self) -> Option<Vec<i64>> {
        let pattern = self.player.timeline.pattern();
        let numbers = pattern.states().flat_map(|(cell, state)| [cell.x, cell.y, state.into()]);
        (pattern.population() <= MOST_CELLS as u128).then(|| numbers.collect())
    }
}
