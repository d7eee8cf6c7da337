//! What the board and the stack share on the GPU: a shader that draws instanced quads, and the one
//! uniform that it reads.

use bevy::prelude::*;
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::binding_types::uniform_buffer_sized;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue};
use bevy::render::view::{ViewDepthTexture, ViewTarget};
use bytemuck::Pod;

pub struct Quads<Frame: Pod> {
    shader: Handle<Shader>,
    layout: BindGroupLayoutDescriptor,
    frame: RawBufferVec<Frame>,
    bindings: Option<BindGroup>,
    pipeline: Option<CachedRenderPipelineId>,
}

impl<Frame: Pod> Quads<Frame> {
    pub fn new(app: &mut App, name: &'static str, source: &'static str) -> Self {
        let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
        let uniform = uniform_buffer_sized(false, None);
        let entries = BindGroupLayoutEntries::single(ShaderStages::VERTEX_FRAGMENT, uniform);
        Self {
            shader: shaders.add(Shader::from_wgsl(source, name)),
            layout: BindGroupLayoutDescriptor::new(name, &entries),
            frame: RawBufferVec::new(BufferUsages::UNIFORM),
            bindings: None,
            pipeline: None,
        }
    }

    pub fn set_frame(&mut self, frame: Frame) {
        self.frame.clear();
        self.frame.push(frame);
    }

    /// Uploads the uniform. The first call makes the pipeline, to which `finish` adds its instances.
    pub fn prepare(
        &mut self,
        (device, queue, cache): (&RenderDevice, &RenderQueue, &PipelineCache),
        target: &ViewTarget,
        finish: impl FnOnce(&mut RenderPipelineDescriptor),
    ) {
        self.frame.write_buffer(device, queue);
        if self.bindings.is_none() {
            let layout = cache.get_bind_group_layout(&self.layout);
            let bind = |it| device.create_bind_group(None, &layout, &BindGroupEntries::single(it));
            self.bindings = self.frame.binding().map(bind);
        }
        if self.pipeline.is_none() {
            let mut pipeline = self.describe(target.main_texture_format());
            finish(&mut pipeline);
            self.pipeline = Some(cache.queue_render_pipeline(pipeline));
        }
    }

    fn describe(&self, format: TextureFormat) -> RenderPipelineDescriptor {
        let (shader, blend) = (self.shader.clone(), Some(BlendState::ALPHA_BLENDING));
        let targets = vec![Some(ColorTargetState { format, blend, write_mask: ColorWrites::ALL })];
        RenderPipelineDescriptor {
            label: Some(self.layout.label.clone()),
            layout: vec![self.layout.clone()],
            vertex: VertexState { shader: shader.clone(), ..default() },
            fragment: Some(FragmentState { shader, targets, ..default() }),
            primitive: PrimitiveState { topology: PrimitiveTopology::TriangleStrip, ..default() },
            ..default()
        }
    }

    /// A pass that is ready to draw, once the shader has been compiled.
    pub fn begin_pass<'a>(
        &'a self,
        context: &'a mut RenderContext,
        cache: &'a PipelineCache,
        target: &ViewTarget,
        depth: Option<&ViewDepthTexture>,
    ) -> Option<TrackedRenderPass<'a>> {
        let pipeline = cache.get_render_pipeline(self.pipeline?)?;
        let bindings = self.bindings.as_ref()?;
        let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
            color_attachments: &[Some(target.get_color_attachment())],
            depth_stencil_attachment: depth.map(|depth| depth.get_attachment(StoreOp::Store)),
            ..default()
        });
        pass.set_render_pipeline(pipeline);
        pass.set_bind_group(0, bindings, &[]);
        Some(pass)
    }
}
