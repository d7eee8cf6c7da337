// Draws the whole board from one list of instanced quads: see src/game/features/cells/sprites.rs.
// Places are given as if cells were squares. For hexagons, `slanted` then moves them.

struct Frame {
    // In physical pixels: the window's size, and where texel (0, 0) starts.
    window: vec2<f32>,
    origin: vec2<f32>,
    // A bounded grid's left, top, right and bottom edges.
    edges: vec4<f32>,
    // Texels from the last heavy grid line to texel (0, 0).
    grid_phase: vec2<f32>,
    texel: f32,
    pixels_per_point: f32,
    // How far the second pane is from the first, and the corner at which it starts.
    split: vec4<f32>,
    is_hexagonal: u32,
    // How opaque a sprite's glow is at its middle.
    glow: f32,
    padding: vec2<u32>,
    // The colour of each state, four to an element.
    states: array<vec4<u32>, 64>,
}

@group(0) @binding(0) var<uniform> frame: Frame;

const BACKDROP: u32 = 0u;
const CELL: u32 = 1u;
const BLOCK: u32 = 2u;
// No sprite is of this kind. Vertices 4 to 7 of any sprite are.
const GLOW: u32 = 4u;
const ICON: u32 = 5u;
// The pixels in a part of an icon.
const ICON_PART: vec2<f32> = vec2(16.0, 8.0);
// Added to the kind of a sprite in the second pane.
const SECOND_PANE: u32 = 256u;

// From one row of hexagons to the next, in widths of a hexagon.
const ROW_PITCH: f32 = 0.8660254;

struct Sprite {
    @location(0) corner: vec2<f32>,
    @location(1) kind: u32,
    @location(2) low: vec4<f32>,
    @location(3) high: vec4<f32>,
    @location(4) data: vec4<u32>,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) inside: vec2<f32>,
    @location(1) @interpolate(flat, either) kind: u32,
    @location(2) low: vec4<f32>,
    @location(3) high: vec4<f32>,
    @location(4) @interpolate(flat, either) data: vec4<u32>,
}

fn is_hexagonal() -> bool {
    return frame.is_hexagonal == 1u;
}

fn slanted(pixel: vec2<f32>) -> vec2<f32> {
    let way = pixel - frame.window / 2.0;
    return select(pixel, frame.window / 2.0 + vec2(way.x - way.y / 2.0, way.y * ROW_PITCH), is_hexagonal());
}

fn upright(pixel: vec2<f32>) -> vec2<f32> {
    let way = pixel - frame.window / 2.0;
    let rows = way.y / ROW_PITCH;
    return select(pixel, frame.window / 2.0 + vec2(way.x + rows / 2.0, rows), is_hexagonal());
}

// Half the width of the hexagon about (0, 0) whose outline goes through `point`.
fn hexagon(point: vec2<f32>) -> f32 {
    return max(abs(point.x), dot(abs(point), vec2(0.5, ROW_PITCH)));
}

fn to_clip(pixel: vec2<f32>) -> vec4<f32> {
    return vec4((pixel / frame.window * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}

// A sprite's colour, and its share of live texels as opacity. A block glows in its greatest shade.
fn glow_colour(sprite: Sprite) -> vec4<f32> {
    if sprite.kind == CELL {
        return vec4(sprite.low.rgb, sprite.low.a * f32(sprite.data.x) / 255.0);
    }
    var lit = vec4(0u);
    var most = vec4(0u);
    for (var shift = 0u; shift < 32u; shift += 8u) {
        let bytes = (sprite.data >> vec4(shift)) & vec4(255u);
        lit += min(bytes, vec4(1u));
        most = max(most, bytes);
    }
    let colour = shade(sprite.kind, sprite.low, sprite.high, max(max(most.x, most.y), max(most.z, most.w)));
    return vec4(colour.rgb, colour.a * sqrt(f32(lit.x + lit.y + lit.z + lit.w) / 16.0));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, sprite: Sprite) -> Fragment {
    let inside = vec2(f32(index & 1u), f32((index >> 1u) & 1u));
    let kind = sprite.kind % SECOND_PANE;
    let side = select(4.0, 1.0, kind == CELL);
    if index >= 4u {
        let centre = slanted(frame.origin + (sprite.corner + side / 2.0) * frame.texel);
        let width = side * frame.texel + min(2.4 * side * frame.texel, 56.0 * frame.pixels_per_point);
        let colour = glow_colour(sprite);
        return Fragment(to_clip(centre + (inside - 0.5) * width), inside, GLOW, colour, colour, sprite.data);
    }
    var pixel = slanted(frame.origin + (sprite.corner + inside * side) * frame.texel);
    if kind == CELL && is_hexagonal() {
        let centre = slanted(frame.origin + (sprite.corner + 0.5) * frame.texel);
        pixel = centre + (inside - 0.5) * vec2(1.0, 1.0 / ROW_PITCH) * frame.texel;
    }
    if kind == ICON {
        pixel = frame.origin + (sprite.corner + inside * ICON_PART / (255.0 * sprite.high.x)) * frame.texel;
    }
    if kind == BACKDROP {
        pixel = inside * frame.window;
    }
    pixel += select(vec2(0.0), frame.split.xy, sprite.kind >= SECOND_PANE);
    return Fragment(to_clip(pixel), inside, sprite.kind, sprite.low, sprite.high, sprite.data);
}

// How much of a pixel the lines every `spacing` texels cover. They fade as they crowd together.
fn grid_lines(texels: vec2<f32>, spacing: f32) -> f32 {
    let gap = spacing * frame.texel;
    let away = abs(fract(texels / spacing + 0.5) - 0.5) * gap;
    let cover = saturate(0.5 + 0.5 * frame.pixels_per_point - min(away.x, away.y));
    return cover * smoothstep(5.0, 18.0, gap / frame.pixels_per_point);
}

// The same for the lines between hexagons, of which the nearest is in one of two rows.
fn honeycomb(texels: vec2<f32>) -> f32 {
    let down = fract(texels.y - 0.5) - vec2(0.0, 1.0);
    let across = fract(texels.x - down / 2.0) - 0.5;
    let nearest = min(hexagon(vec2(across.x, down.x * ROW_PITCH)), hexagon(vec2(across.y, down.y * ROW_PITCH)));
    let cover = saturate(0.5 + 0.5 * frame.pixels_per_point - (0.5 - nearest) * frame.texel);
    return cover * smoothstep(5.0, 18.0, frame.texel / frame.pixels_per_point);
}

fn backdrop(in: Fragment) -> vec4<f32> {
    let pixel = upright(in.inside * frame.window);
    let beyond = max(frame.edges.xy - pixel, pixel - frame.edges.zw);
    let outside = max(beyond.x, beyond.y);
    if outside > 0.0 {
        let line = saturate(2.0 * frame.pixels_per_point + 0.5 - outside);
        return mix(vec4(0.5, 0.5, 0.5, 0.14), in.high, line);
    }
    let texels = (pixel - frame.origin) / frame.texel + frame.grid_phase;
    if is_hexagonal() {
        return vec4(in.low.rgb, in.low.a * 0.7 * honeycomb(texels));
    }
    let heavy = grid_lines(texels, 10.0) * smoothstep(1.5, 6.0, frame.texel / frame.pixels_per_point);
    return vec4(in.low.rgb, in.low.a * max(0.5 * grid_lines(texels, 1.0), heavy));
}

// A hexagon, or a square with soft corners. data.x is its size, out of 255.
fn cell(in: Fragment) -> vec4<f32> {
    let half = (0.47 * frame.texel - 0.15) * f32(in.data.x) / 255.0;
    if is_hexagonal() {
        let point = (in.inside - 0.5) * vec2(1.0, 1.0 / ROW_PITCH) * frame.texel;
        return vec4(in.low.rgb, in.low.a * saturate(0.5 + half - hexagon(point)));
    }
    let radius = 0.42 * half;
    let from_core = abs(in.inside - 0.5) * frame.texel - (half - radius);
    let away = length(max(from_core, vec2(0.0))) + min(max(from_core.x, from_core.y), 0.0) - radius;
    return vec4(in.low.rgb, in.low.a * saturate(0.5 - away));
}

fn element(four: vec4<u32>, index: u32) -> u32 {
    let pair = select(four.xy, four.zw, (index & 2u) == 2u);
    return select(pair.x, pair.y, (index & 1u) == 1u);
}

// A byte of a block: 0 is clear. The rest run from the low colour to the high one in a BLOCK, and
// are states otherwise.
fn shade(kind: u32, low: vec4<f32>, high: vec4<f32>, byte: u32) -> vec4<f32> {
    var colour = mix(low, high, f32(byte) / 255.0);
    if kind % SECOND_PANE != BLOCK {
        let packed = element(frame.states[byte >> 2u], byte);
        colour = vec4<f32>((vec4(packed) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u)) / 255.0;
    }
    return select(colour, vec4(0.0), byte == 0u);
}

// 4 × 4 texels, a byte each.
fn block(in: Fragment) -> vec4<f32> {
    let at = vec2<u32>(clamp(in.inside * 4.0, vec2(0.0), vec2(3.0)));
    return shade(in.kind, in.low, in.high, (element(in.data, at.y) >> (8u * at.x)) & 255u);
}

// 16 × 8 pixels of an icon, a bit each. Four samples even out pixels that fall between the screen's.
fn icon(in: Fragment) -> vec4<f32> {
    let reach = 0.25 * 255.0 * in.high.x / frame.texel;
    var cover = 0u;
    for (var corner = 0u; corner < 4u; corner += 1u) {
        let way = vec2(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0;
        let at = vec2<u32>(clamp(in.inside * ICON_PART + way * reach, vec2(0.0), ICON_PART - 1.0));
        cover += (element(in.data, at.y >> 1u) >> (16u * (at.y & 1u) + at.x)) & 1u;
    }
    return vec4(in.low.rgb, in.low.a * f32(cover) / 4.0);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    var colour: vec4<f32>;
    let kind = in.kind % SECOND_PANE;
    if all(in.position.xy >= frame.split.zw) != (in.kind >= SECOND_PANE) {
        return vec4(0.0);
    } else if kind == BACKDROP {
        colour = backdrop(in);
    } else if kind == GLOW {
        let nearness = saturate(1.0 - 4.0 * dot(in.inside - 0.5, in.inside - 0.5));
        colour = vec4(in.low.rgb, in.low.a * frame.glow * nearness * nearness * nearness);
    } else if kind == CELL {
        colour = cell(in);
    } else if kind == ICON {
        colour = icon(in);
    } else {
        colour = block(in);
    }
    // Colours arrive in sRGB, and the target blends in linear light.
    return vec4(pow(colour.rgb, vec3(2.2)), colour.a);
}
