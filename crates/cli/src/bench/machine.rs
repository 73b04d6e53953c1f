//! The machine that timings come from.

use std::env::consts::{ARCH, OS};

use sysinfo::{CpuRefreshKind, RefreshKind, System};

pub fn describe() -> String {
    let wanted = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
    let system = System::new_with_specifics(wanted);
    let model = system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|name| !name.is_empty());
    let os = System::long_os_version().unwrap_or_else(|| OS.into());
    format!("{}, {ARCH}, {os}", model.unwrap_or("unknown CPU"))
}
