//! Random play.

use std::time::Duration;

use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, pos2};
use vivarium::game::actions::Action;
use vivarium::game::camera::View;
use vivarium::game::challenges::Move;
use vivarium::game::settings::Settings;
use vivarium::game::stepping::FrameBudget;
use vivarium::game::{Life, commands};
use vivarium::library::built_in;
use vivarium::life::{Camera, Cell, EngineKind};

use crate::support::blank;

const MEMORY_MIB: u64 = 128;

#[test]
fn ten_thousand_random_actions_neither_panic_nor_outgrow_the_memory_limit() {
    let (mut game, mut random) = (blank(), fastrand::Rng::with_seed(1970));
    game.get_mut::<FrameBudget>().limit = Duration::from_millis(1);
    game.get_mut::<Settings>().memory_mib = MEMORY_MIB;
    let table: Vec<_> = commands::all().collect();
    let rules = ["B3/S23", "B2/S", "B3/S23:T20,9", "B36/S23:P1,0", "B2-a/S12", "B2/S34H"];
    for count in 0..10_000 {
        let size = game.get::<View>().window.size();
        let pos = pos2(random.f32() * size.x, random.f32() * size.y);
        let scene = Box::new(random.choice(built_in()).unwrap().scene.clone());
        let far = random.choice([0, 0, 1 << 50, Cell::LIMIT, -Cell::LIMIT]).unwrap();
        let (mut events, pressed, modifiers) =
            (vec![Event::PointerMoved(pos)], random.bool(), Modifiers::NONE);
        let action = match random.u32(..100) {
            0..45 => random.choice(&table).unwrap().action.clone(),
            45..47 => Action::Open(scene),
            47..50 => Action::Stamp(scene),
            50 => Action::SetRule(random.choice(rules).unwrap().parse().unwrap()),
            51 => Action::SetEngine(*random.choice(EngineKind::ALL).unwrap()),
            52 => Action::GoTo(random.u128(..) >> random.u32(..128)),
            53 => Action::LookAt(Some(Camera::new(
                far,
                -far,
                (8.0 - 70.0 * random.f64().powi(4)).exp2(),
            ))),
            54 => {
                Action::SetSpeed(random.choice([0.0, 60.0, 1e9, f64::INFINITY, f64::NAN]).unwrap())
            }
            55 => Action::SetBrush(random.u8(..)),
            56 => Action::Fill { density: random.f64(), seed: count },
            57 => Action::Challenge(match random.usize(..40) {
                index @ ..20 => Move::Enter(index),
                _ => Move::Leave,
            }),
            58 => Action::Highlight(random.usize(..4)),
            59..88 => {
                events.push(Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed,
                    modifiers,
                });
                Action::Pan(0, 0)
            }
            _ => {
                let key = random.choice([Key::Escape, Key::Escape, Key::Enter, Key::Tab]).unwrap();
                events.extend([true, false].map(|pressed| Event::Key {
                    key,
                    physical_key: None,
                    pressed,
                    repeat: false,
                    modifiers,
                }));
                Action::Pan(0, 0)
            }
        };
        game.app.world_mut().write_message(action);
        game.input(events);
        game.get_mut::<Settings>().memory_mib = MEMORY_MIB;
        if count % 1000 == 999 {
            let (width, height) =
                random.choice([(390.0, 844.0), (1280.0, 720.0), (200.0, 150.0)]).unwrap();
            game.resize(width, height);
        }
        let life = game.get::<Life>();
        let used = life.memory_bytes() + life.simulation().memory_bytes();
        assert!(used as u64 <= (MEMORY_MIB << 20) * 5 / 4, "{used} bytes after {count} actions");
    }
}
