//! Hands the frame's sprites to the GPU: one buffer, one pipeline, and instanced draw calls.
//!
//! It uses nothing that WebGL2 lacks.

use std::ops::Range;

use bevy::core_pipeline::core_2d::main_opaque_pass_2d;
use bevy::core_pipeline::{Core2d, Core2dSystems};
use bevy::mesh::VertexBufferLayout;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::view::ViewTarget;
use bevy::render::{Extract, Render, RenderApp, RenderSystems};

use super::sprites::{Frame, Sprite, Sprites};
use crate::game::core::{Quads, Theme};

pub(super) fn plugin(app: &mut App) {
    let source = include_str!("../../../../assets/shaders/board.wgsl");
    let quads = Quads::new(app, "board.wgsl", source);
    // Cells smooth their own edges, so multisampling would only cost time.
    app.world_mut().spawn((Camera2d, Msaa::Off));
    app.add_systems(PostUpdate, clear_to_theme);

    let sprites = RawBufferVec::new(BufferUsages::VERTEX);
    app.sub_app_mut(RenderApp)
        .insert_resource(BoardGpu { quads, sprites, glowing: 0..0 })
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, upload.in_set(RenderSystems::PrepareBindGroups))
        .add_systems(Core2d, draw.in_set(Core2dSystems::MainPass).after(main_opaque_pass_2d));
}

#[derive(Resource)]
struct BoardGpu {
    quads: Quads<Frame>,
    sprites: RawBufferVec<Sprite>,
    glowing: Range<u32>,
}

fn clear_to_theme(theme: Res<Theme>, mut clear: ResMut<ClearColor>) {
    clear.0 = Color::srgb_u8(theme.board.r(), theme.board.g(), theme.board.b());
}

fn extract(sprites: Extract<Res<Sprites>>, mut gpu: ResMut<BoardGpu>) {
    gpu.quads.set_frame(sprites.frame);
    gpu.sprites.values_mut().clone_from(&sprites.list);
    gpu.glowing = sprites.glowing.clone();
}

fn upload(
    mut gpu: ResMut<BoardGpu>,
    target: Single<&ViewTarget>,
    (device, queue, cache): (Res<RenderDevice>, Res<RenderQueue>, Res<PipelineCache>),
) {
    let gpu = &mut *gpu;
    // Room to spare, or a growing pattern would need a new buffer every frame.
    gpu.sprites.reserve(gpu.sprites.len().next_power_of_two(), &device);
    gpu.sprites.write_buffer(&device, &queue);
    gpu.quads.prepare((&device, &queue, &cache), &target, |pipeline| {
        use VertexFormat::{Float32x2, Uint32, Uint32x4, Unorm8x4};
        let fields = [Float32x2, Uint32, Unorm8x4, Unorm8x4, Uint32x4];
        pipeline.vertex.buffers =
            vec![VertexBufferLayout::from_vertex_formats(VertexStepMode::Instance, fields)];
    });
}

fn draw(
    target: ViewQuery<&ViewTarget>,
    gpu: Res<BoardGpu>,
    cache: Res<PipelineCache>,
    mut context: RenderContext,
) {
    if let Some(sprites) = gpu.sprites.buffer()
        && let Some(mut pass) =
            gpu.quads.begin_pass(&mut context, &cache, target.into_inner(), None)
    {
        pass.set_vertex_buffer(0, sprites.slice(..));
        pass.draw(0..4, 0..gpu.glowing.start);
        pass.draw(4..8, gpu.glowing.clone());
        pass.draw(0..4, gpu.glowing.start..gpu.sprites.len() as u32);
    }
}
