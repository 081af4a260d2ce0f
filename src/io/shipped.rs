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
    let all = models.map(|file| ("models", file)).chain(instances);
    all.map(|(top, file)| (with_top(top, file.path()), file.contents()))
}

fn with_top(top: &str, path: &Path) -> String {
    format!("{top}/{}", path.iter().map(|part| part.to_string_lossy()).format("/"))
}

/// The file at this path of the project.
pub fn at(path: &Path) -> Option<&'static [u8]> {
    let path = plain(path);
    let mut folder = match path.iter().next()?.to_str()? {
        "models" => &MODELS,
        "instances" => &INSTANCES,
        _ => return None,
    };
    let (inner, name): (PathBuf, _) = (path.iter().skip(1).collect(), path.file_name());
    if inner.parent()? != Path::new("") {
        folder = folder.dirs().find(|it| Some(it.path()) == inner.parent())?;
    }
    folder.files().find(|file| file.path().file_name() == name).map(|file| file.contents())
}

/// The files in and below this folder of the project.
pub fn below(folder: &Path) -> Vec<PathBuf> {
    let (folder, mut paths) = (plain(folder), Vec::new());
    for (top, all) in [("models", &MODELS), ("instances", &INSTANCES)] {
        let Ok(inner) = folder.strip_prefix(top) else { continue };
        let own = all.files().filter(|_| top == "models");
        let folders =
            all.dirs().filter(|it| it.path().starts_with(inner) || inner.starts_with(it.path()));
        let files = own.chain(folders.flat_map(Dir::files)).map(|file| file.path());
        paths.extend(
            files.filter(|path| path.starts_with(inner)).map(|it| with_top(top, it).into()),
        );
    }
    paths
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_file_is_found_at_its_path_and_below_each_of_its_folders() {
        for (path, bytes) in files() {
            assert_eq!(at(&Path::new(".").join(&path)), Some(bytes), "{path}");
            for folder in Path::new(&path).ancestors().filter(|it| *it != Path::new("")) {
                let all = files().map(|file| PathBuf::from(file.0));
                assert_eq!(below(folder), all.filter(|it| it.starts_with(folder)).collect_vec());
            }
        }
        for path in ["", "models", "models/genres", "models/hitori.rules", "genres/hitori.rules"] {
            assert_eq!(at(Path::new(path)), None, "{path}");
        }
        assert!(below(Path::new("")).is_empty());
    }
}
