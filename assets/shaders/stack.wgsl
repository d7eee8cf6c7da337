// Draws a stack of generations. Each instance is a cube: a quad, in which the fragment shader finds
// the face that shows. See crates/picture/src/stack/projection.rs, which the fields come from.

struct Frame {
    // In physical pixels: the window's size, and how far a cube reaches from its middle.
    window: vec2<f32>,
    reach: vec2<f32>,
    // Its w is a cube's side.
    origin: vec4<f32>,
    steps: array<vec4<f32>, 3>,
    // Each w is the brightness of that axis's face.
    axes: array<vec4<f32>, 3>,
    // The colour of each state, and then the tint of each layer, four to an element.
    colours: array<vec4<u32>, 128>,
}

@group(0) @binding(0) var<uniform> frame: Frame;

// No cube is nearer or further than this many of its sides.
const FURTHEST: f32 = 8192.0;

struct Fragment {
    @builtin(position) position: vec4<f32>,
    // In pixels from the cube's middle.
    @location(0) offset: vec2<f32>,
    @location(1) colour: vec3<f32>,
}

fn colour_at(index: u32) -> vec4<f32> {
    let four = frame.colours[index >> 2u];
    let pair = select(four.xy, four.zw, (index & 2u) == 2u);
    let packed = select(pair.x, pair.y, (index & 1u) == 1u);
    return vec4<f32>((vec4(packed) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u)) / 255.0;
}

// Layer n is drawn with vertices 4n to 4n + 3.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) cube: u32) -> Fragment {
    let layer = index >> 2u;
    let middle = frame.origin.xyz + f32(cube & 4095u) * frame.steps[0].xyz
        + f32((cube >> 12u) & 4095u) * frame.steps[1].xyz + f32(layer) * frame.steps[2].xyz;
    let offset = (vec2(f32(index & 1u), f32((index >> 1u) & 1u)) * 2.0 - 1.0) * frame.reach;
    let clip = ((middle.xy + offset) / frame.window * 2.0 - 1.0) * vec2(1.0, -1.0);
    let nearness = 0.5 + 0.5 * middle.z / (FURTHEST * frame.origin.w);
    let tint = colour_at(256u + layer);
    return Fragment(vec4(clip, nearness, 1.0), offset, mix(colour_at(cube >> 24u).rgb, tint.rgb, tint.a));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let axes = transpose(mat3x3(frame.axes[0].xyz, frame.axes[1].xyz, frame.axes[2].xyz));
    let near = max(abs(axes[2]), vec3(1e-4)) * select(vec3(1.0), vec3(-1.0), axes[2] < vec3(0.0));
    let middle = -(in.offset.x * axes[0] + in.offset.y * axes[1]) / near;
    let half = frame.origin.w / 2.0 / abs(near);
    let backs = middle - half;
    let fronts = middle + half;
    let front = min(fronts.x, min(fronts.y, fronts.z));
    if max(backs.x, max(backs.y, backs.z)) > front {
        discard;
    }
    let wall = select(frame.axes[0].w, frame.axes[1].w, front == fronts.y);
    // Colours arrive in sRGB, and the target holds linear light.
    return vec4(pow(in.colour * select(wall, frame.axes[2].w, front == fronts.z), vec3(2.2)), 1.0);
}
