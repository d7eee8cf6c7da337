//! What Linux leaves to each program: X11 or Wayland, and Vulkan or OpenGL.

use std::env;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::renderer::{
    RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper,
};
use bevy::render::settings::{RenderCreation, WgpuSettings};
use bevy::tasks::block_on;
use bevy::winit::DisplayHandleWrapper;
use wgpu::{
    Adapter, Backends, DeviceDescriptor, DeviceType, Instance, InstanceDescriptor,
    RequestAdapterOptions,
};

/// Where both are running, starts the program again with Wayland out of sight, which is the only
/// way to make Bevy take X11. On Wayland no file can be dropped, and GNOME offers no clipboard.
pub fn prefer_x11() {
    const WAYLAND: &str = "WAYLAND_DISPLAY";
    if env::var_os(WAYLAND).is_some()
        && is_x11_running()
        && let Ok(program) = env::current_exe()
    {
        // This returns only if it fails, and then Wayland will do.
        _ = Command::new(program).args(env::args_os().skip(1)).env_remove(WAYLAND).exec();
    }
}

fn is_x11_running() -> bool {
    let display = env::var("DISPLAY").unwrap_or_default();
    let number = display.strip_prefix(':').and_then(|rest| rest.split('.').next());
    number.is_some_and(|number| UnixStream::connect(format!("/tmp/.X11-unix/X{number}")).is_ok())
}

/// Bevy's renderer, on Vulkan unless OpenGL alone has a driver, or alone has one for the GPU.
pub struct Renderer;

impl Plugin for Renderer {
    fn build(&self, app: &mut App) {
        let settings = WgpuSettings::default();
        let display = app.world().resource::<DisplayHandleWrapper>();
        let find = |backend| find_adapter(backend, &settings, display);
        let is_gpu = |adapter: &Adapter| adapter.get_info().device_type != DeviceType::Cpu;
        let open_gl = match find(Backends::VULKAN).map(|(_, adapter)| is_gpu(&adapter)) {
            Some(true) => None,
            Some(false) => find(Backends::GL).filter(|(_, adapter)| is_gpu(adapter)),
            None => find(Backends::GL),
        };
        app.add_plugins(open_gl.and_then(renderer_on).unwrap_or_else(|| RenderPlugin {
            render_creation: WgpuSettings { backends: Some(Backends::VULKAN), ..settings }.into(),
            ..default()
        }));
    }
}

/// Bevy's own search names no display, and without one OpenGL cannot draw in a window.
fn find_adapter(
    backend: Backends,
    settings: &WgpuSettings,
    display: &DisplayHandleWrapper,
) -> Option<(Instance, Adapter)> {
    let instance = Instance::new(InstanceDescriptor {
        backends: backend & settings.backends?,
        flags: settings.instance_flags,
        ..InstanceDescriptor::new_with_display_handle(Box::new(display.0.clone()))
    });
    let options =
        RequestAdapterOptions { power_preference: settings.power_preference, ..default() };
    let adapter = block_on(instance.request_adapter(&options)).ok()?;
    Some((instance, adapter))
}

fn renderer_on((instance, adapter): (Instance, Adapter)) -> Option<RenderPlugin> {
    let wanted = DeviceDescriptor { required_limits: adapter.limits(), ..default() };
    let (device, queue) = block_on(adapter.request_device(&wanted)).ok()?;
    let render_creation = RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    );
    // OpenGL serves one thread at a time, and wgpu panics if it has to wait long.
    Some(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() })
}
