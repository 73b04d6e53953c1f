//! A private virtual environment, with the pinned tools and a build of the Python package.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use crate::shell::{Result, command, run, target};

pub struct Python {
    scripts: PathBuf,
}

impl Python {
    /// Makes the environment from `PYTHON`, or else from the Python on the path.
    pub fn with_tools() -> Result<Self> {
        let (scripts, system) =
            if cfg!(windows) { ("Scripts", "python") } else { ("bin", "python3") };
        let folder = target().join("venv");
        let python = Self { scripts: folder.join(scripts) };
        if !python.module("pip --version").output().is_ok_and(|output| output.status.success()) {
            run(command(env::var_os("PYTHON").unwrap_or(system.into()), "-m venv --clear")
                .arg(folder))?;
        }
        run(&mut python.module("pip install --quiet --requirement python/requirements-dev.txt"))?;
        Ok(python)
    }

    pub fn interpreter(&self) -> PathBuf {
        self.scripts.join("python")
    }

    /// `python -m`, with the environment's programs first on the path.
    pub fn module(&self, arguments: &str) -> Command {
        let inherited = env::var_os("PATH").unwrap_or_default();
        let folders = [self.scripts.clone()].into_iter().chain(env::split_paths(&inherited));
        let mut command = command(self.interpreter(), &format!("-m {arguments}"));
        command.env("PATH", env::join_paths(folders).unwrap_or(inherited.clone()));
        command
    }

    /// Builds the wheel in a cargo profile, and installs it as a user would.
    pub fn install_pairkit(&self, profile: &str) -> Result {
        let wheels = target().join("venv").join("wheels");
        if wheels.exists() {
            fs::remove_dir_all(&wheels)
                .map_err(|error| format!("{}: {error}", wheels.display()))?;
        }
        run(self
            .module("maturin build --locked --profile")
            .arg(profile)
            .arg("--out")
            .arg(&wheels))?;
        let install = "pip install --quiet --force-reinstall --no-index pairkit --find-links";
        run(self.module(install).arg(wheels))
    }
}
