//! Hands the frame's sprites to the GPU: one buffer, one pipeline, and instanced draw calls.
//!
//! It uses nothing that WebGL2 lacks.

use std::ops::Range;

use bevy::core_pipeline::core_2d::main_opaque_pass_2d;
use bevy::core_pipeline::{Core2d, Core2dSystems};
use bevy::mesh::VertexBufferLayout;
use bevy::prelude::*;
use bevy::render::render_resource::binding_types::uniform_buffer_sized;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::view::ViewTarget;
use bevy::render::{Extract, Render, RenderApp, RenderSystems};

use super::sprites::{Frame, Sprite, Sprites};
use crate::game::core::Theme;

pub(super) fn plugin(app: &mut App) {
    let source = include_str!("../../../../assets/shaders/board.wgsl");
    let shader = app
        .world_mut()
        .resource_mut::<Assets<Shader>>()
        .add(Shader::from_wgsl(source, "board.wgsl"));
    // Cells smooth their own edges, so multisampling would only cost time.
    app.world_mut().spawn((Camera2d, Msaa::Off));
    app.add_systems(PostUpdate, clear_to_theme);

    let layout = BindGroupLayoutEntries::single(
        ShaderStages::VERTEX_FRAGMENT,
        uniform_buffer_sized(false, None),
    );
    app.sub_app_mut(RenderApp)
        .insert_resource(BoardGpu {
            shader,
            layout: BindGroupLayoutDescriptor::new("board", &layout),
            frame: RawBufferVec::new(BufferUsages::UNIFORM),
            sprites: RawBufferVec::new(BufferUsages::VERTEX),
            glowing: 0..0,
            bindings: None,
            pipeline: None,
        })
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, upload.in_set(RenderSystems::PrepareBindGroups))
        .add_systems(Core2d, draw.in_set(Core2dSystems::MainPass).after(main_opaque_pass_2d));
}

#[derive(Resource)]
struct BoardGpu {
    shader: Handle<Shader>,
    layout: BindGroupLayoutDescriptor,
    frame: RawBufferVec<Frame>,
    sprites: RawBufferVec<Sprite>,
    glowing: Range<u32>,
    bindings: Option<BindGroup>,
    pipeline: Option<CachedRenderPipelineId>,
}

fn clear_to_theme(theme: Res<Theme>, mut clear: ResMut<ClearColor>) {
    clear.0 = Color::srgb_u8(theme.board.r(), theme.board.g(), theme.board.b());
}

fn extract(sprites: Extract<Res<Sprites>>, mut gpu: ResMut<BoardGpu>) {
    gpu.frame.clear();
    gpu.frame.push(sprites.frame);
    gpu.sprites.values_mut().clone_from(&sprites.list);
    gpu.glowing = sprites.glowing.clone();
}

fn upload(
    mut gpu: ResMut<BoardGpu>,
    target: Single<&ViewTarget>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    cache: Res<PipelineCache>,
) {
    let gpu = &mut *gpu;
    gpu.frame.write_buffer(&device, &queue);
    // Room to spare, or a growing pattern would need a new buffer every frame.
    gpu.sprites.reserve(gpu.sprites.len().next_power_of_two(), &device);
    gpu.sprites.write_buffer(&device, &queue);
    if gpu.bindings.is_none() {
        let layout = cache.get_bind_group_layout(&gpu.layout);
        let bind =
            |frame| device.create_bind_group("board", &layout, &BindGroupEntries::single(frame));
        gpu.bindings = gpu.frame.binding().map(bind);
    }
    if gpu.pipeline.is_none() {
        gpu.pipeline =
            Some(cache.queue_render_pipeline(describe(gpu, target.main_texture_format())));
    }
}

fn describe(gpu: &BoardGpu, format: TextureFormat) -> RenderPipelineDescriptor {
    use VertexFormat::{Float32x2, Uint32, Uint32x4, Unorm8x4};
    let fields = [Float32x2, Uint32, Unorm8x4, Unorm8x4, Uint32x4];
    let target = ColorTargetState {
        format,
        blend: Some(BlendState::ALPHA_BLENDING),
        write_mask: ColorWrites::ALL,
    };
    RenderPipelineDescriptor {
        label: Some("board".into()),
        layout: vec![gpu.layout.clone()],
        vertex: VertexState {
            shader: gpu.shader.clone(),
            buffers: vec![VertexBufferLayout::from_vertex_formats(
                VertexStepMode::Instance,
                fields,
            )],
            ..default()
        },
        fragment: Some(FragmentState {
            shader: gpu.shader.clone(),
            targets: vec![Some(target)],
            ..default()
        }),
        primitive: PrimitiveState { topology: PrimitiveTopology::TriangleStrip, ..default() },
        ..default()
    }
}

fn draw(
    target: ViewQuery<&ViewTarget>,
    gpu: Res<BoardGpu>,
    cache: Res<PipelineCache>,
    mut context: RenderContext,
) {
    let pipeline = gpu.pipeline.and_then(|id| cache.get_render_pipeline(id));
    let (Some(pipeline), Some(bindings), Some(sprites)) =
        (pipeline, &gpu.bindings, gpu.sprites.buffer())
    else {
        return;
    };
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("board"),
        color_attachments: &[Some(target.into_inner().get_color_attachment())],
        ..default()
    });
    pass.set_render_pipeline(pipeline);
    pass.set_bind_group(0, bindings, &[]);
    pass.set_vertex_buffer(0, sprites.slice(..));
    pass.draw(0..4, 0..gpu.glowing.start);
    pass.draw(4..8, gpu.glowing.clone());
    pass.draw(0..4, gpu.glowing.start..gpu.sprites.len() as u32);
}
