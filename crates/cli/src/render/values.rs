//! Reading the values of `render`'s options.

use std::path::PathBuf;

use vivarium_engine::{Cell, Rect, parse_generations};
use vivarium_picture::{Medium, Orbit};

#[derive(Clone, Copy)]
pub enum Size {
    LongerSide(u32),
    Exact(u32, u32),
}

pub fn file(name: &str) -> Result<(PathBuf, Medium), &'static str> {
    let medium = Medium::of_file(name);
    Ok((name.into(), medium.ok_or("the name must end in .png, .gif, .mp4, .webm or .stl")?))
}

pub fn size(text: &str) -> Result<Size, &'static str> {
    let sides: Result<Vec<u32>, _> = text.split(['x', 'X', '×']).map(str::parse).collect();
    match sides.as_deref() {
        Ok(&[side]) => Ok(Size::LongerSide(side)),
        Ok(&[width, height]) => Ok(Size::Exact(width, height)),
        _ => Err(
            "a size is a number of pixels, such as 800, or a width and a height, such as 1280x720",
        ),
    }
}

pub fn orbit(text: &str) -> Result<Orbit, &'static str> {
    let angles: Result<Vec<f32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    match angles.as_deref() {
        Ok(&[turn, tilt @ 0.0..=90.0]) if turn.is_finite() => {
            Ok(Orbit { turn, tilt, ..Orbit::default() })
        }
        _ => Err("an orbit is a turn and a tilt from 0 to 90, in degrees, such as -20,30"),
    }
}

pub fn speed(text: &str) -> Result<f64, &'static str> {
    let speed = text.parse().ok().filter(|speed: &f64| speed.is_finite() && *speed > 0.0);
    speed.ok_or("a speed is a number above 0")
}

pub fn area(text: &str) -> Result<Rect, &'static str> {
    let numbers: Result<Vec<i64>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    let Ok(&[x, y, width @ 1..=i64::MAX, height @ 1..=i64::MAX]) = numbers.as_deref() else {
        return Err("an area is four whole numbers, such as -10,-10,20,20, and is not empty");
    };
    let corners =
        [Cell::new(x, y), Cell::new(x.saturating_add(width - 1), y.saturating_add(height - 1))];
    if !corners.iter().all(|&corner| Rect::EVERYWHERE.contains(corner)) {
        return Err("the area passes the coordinate limit of ±2^62");
    }
    Ok(Rect::new(corners[0], corners[1]))
}

pub fn colour(text: &str) -> Result<[u8; 3], &'static str> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let valid = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let value = u32::from_str_radix(digits, 16).ok().filter(|_| valid);
    let [_, channels @ ..] =
        value.ok_or("a colour is six hex digits, such as ff8800")?.to_be_bytes();
    Ok(channels)
}

pub fn step(text: &str) -> Result<u64, String> {
    let step = parse_generations(text).map_err(|error| error.to_string())?;
    u64::try_from(step).ok().filter(|&step| step > 0).ok_or("a step is from 1 to 2^64 - 1".into())
}
