//! Hands the stack to the GPU: a buffer for each layer, written once, and an instance for each cube.
//!
//! It uses nothing that WebGL2 lacks, and holds no buffer while the stack is off.

use std::array::from_fn;
use std::sync::Arc;

use bevy::core_pipeline::core_2d::CORE_2D_DEPTH_FORMAT;
use bevy::core_pipeline::{Core2d, Core2dSystems};
use bevy::mesh::VertexBufferLayout;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::view::{ViewDepthTexture, ViewTarget};
use bevy::render::{Extract, Render, RenderApp, RenderSystems};
use bytemuck::{Pod, Zeroable};
use vivarium_picture::Stack;

use super::stacked::Stacked;
use crate::game::core::{Quads, Theme, View, Workspace};

pub(super) fn plugin(app: &mut App) {
    let source = include_str!("../../../../assets/shaders/stack.wgsl");
    let quads = Quads::new(app, "stack.wgsl", source);
    app.sub_app_mut(RenderApp)
        .insert_resource(StackGpu { quads, wanted: Vec::new(), layers: Vec::new() })
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, upload.in_set(RenderSystems::PrepareBindGroups))
        .add_systems(Core2d, draw.in_set(Core2dSystems::MainPass));
}

/// The layout matches `Frame` in `stack.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Frame {
    window: [f32; 2],
    reach: [f32; 2],
    origin: [f32; 4],
    steps: [[f32; 4]; 3],
    axes: [[f32; 4]; 3],
    states: [[u8; 4]; 256],
    tints: [[u8; 4]; Stack::LAYERS],
}

#[derive(Resource)]
struct StackGpu {
    quads: Quads<Frame>,
    /// The cubes of each layer in this frame.
    wanted: Vec<Arc<[u8]>>,
    /// The same, with the buffer of each that has any.
    layers: Vec<(Arc<[u8]>, Option<Buffer>)>,
}

fn extract(
    stacked: Extract<Option<Res<Stacked>>>,
    board: Extract<(Res<View>, Res<Theme>, Res<Workspace>)>,
    mut gpu: ResMut<StackGpu>,
) {
    let (view, theme, workspace) = &*board;
    gpu.wanted.clear();
    let projected = stacked.as_ref().and_then(|it| it.projected(view, view.pixels_per_point));
    let Some((stack, projection)) = projected else { return };
    gpu.wanted.extend(stack.layers().iter().map(|layer| layer.bytes.clone()));
    let with = |[x, y, z]: [f32; 3], w| [x, y, z, w];
    let states = theme.states_with(workspace.rule(), &workspace.details().script.colours);
    gpu.quads.set_frame(Frame {
        window: (view.window.size() * view.pixels_per_point).into(),
        reach: projection.reach(),
        origin: with(projection.origin, projection.side),
        steps: projection.steps.map(|step| with(step, 0.0)),
        axes: from_fn(|at| with(projection.axes[at], projection.light[at])),
        states: states.map(|colour| colour.to_array()),
        tints: from_fn(|index| stack.tint(index)),
    });
}

fn upload(
    mut gpu: ResMut<StackGpu>,
    target: Single<&ViewTarget>,
    (device, queue, cache): (Res<RenderDevice>, Res<RenderQueue>, Res<PipelineCache>),
) {
    let StackGpu { quads, wanted, layers } = &mut *gpu;
    let with_buffer = |contents: &Arc<[u8]>| {
        let old = layers.iter().find(|(old, _)| Arc::ptr_eq(old, contents)).cloned();
        old.unwrap_or_else(|| {
            let about = BufferInitDescriptor { label: None, contents, usage: BufferUsages::VERTEX };
            (
                contents.clone(),
                (!contents.is_empty()).then(|| device.create_buffer_with_data(&about)),
            )
        })
    };
    *layers = wanted.iter().map(with_buffer).collect();
    if layers.is_empty() {
        return;
    }
    quads.prepare((&device, &queue, &cache), &target, |pipeline| {
        let cube = [VertexFormat::Uint32];
        pipeline.vertex.buffers =
            vec![VertexBufferLayout::from_vertex_formats(VertexStepMode::Instance, cube)];
        pipeline.depth_stencil = Some(DepthStencilState {
            format: CORE_2D_DEPTH_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(CompareFunction::Greater),
            stencil: default(),
            bias: default(),
        });
    });
}

fn draw(
    view: ViewQuery<(&ViewTarget, &ViewDepthTexture)>,
    gpu: Res<StackGpu>,
    cache: Res<PipelineCache>,
    mut context: RenderContext,
) {
    let (target, depth) = view.into_inner();
    if !gpu.layers.is_empty()
        && let Some(mut pass) = gpu.quads.begin_pass(&mut context, &cache, target, Some(depth))
    {
        // The newest hide the most, so they go first.
        for (index, (cubes, buffer)) in gpu.layers.iter().enumerate().rev() {
            let (Some(buffer), first) = (buffer, 4 * index as u32) else { continue };
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(first..first + 4, 0..cubes.len() as u32 / 4);
        }
    }
}
