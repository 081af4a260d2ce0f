//! The models and example files that are built into the program.

use std::path::{Component, Path, PathBuf};

use include_dir::{Dir, include_dir};
use itertools::Itertools;

static MODELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/models");
static INSTANCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/instances");

/// Each file with its path in the project, such as `models/heptalion.toml`.
pub fn files() -> impl Iterator<Item = (String, &'static [u8])> {
    let instances = INSTANCES.dirs().flat_map(Dir::files).map(|file| ("instances", file));
    let models = MODELS.files().chain(MODELS.dirs().flat_map(Dir::files));
    models.map(|file| ("models", file)).chain(instances).map(|(folder, file)| {
        let parts = file.path().iter().map(|part| part.to_string_lossy());
        (format!("{folder}/{}", parts.format("/")), file.contents())
    })
}

/// The file at this path of the project.
pub fn at(path: &Path) -> Option<&'static [u8]> {
    files().find(|file| Path::new(&file.0) == plain(path)).map(|file| file.1)
}

/// The files in and below this folder of the project.
pub fn below(folder: &Path) -> Vec<PathBuf> {
    let (folder, paths) = (plain(folder), files().map(|file| PathBuf::from(file.0)));
    paths.filter(|path| path.starts_with(&folder) && folder != Path::new("")).collect()
}

/// The path of the model with this name, such as `heptalion`.
pub fn model(name: &Path) -> Option<PathBuf> {
    let path = Path::new("models").join(name).with_extension("toml");
    at(&path).map(|_| path)
}

pub fn model_names() -> Vec<String> {
    let name = |path: String| Some(path.strip_prefix("models/")?.strip_suffix(".toml")?.to_owned());
    files().filter_map(|file| name(file.0)).collect()
}

fn plain(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}
