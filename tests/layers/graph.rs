//! Which of a crate's files use which.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;

use crate::module::{Module, Path};

/// For each file, the other files that define something which it uses. Names start below `src`.
pub type Graph = BTreeMap<String, BTreeSet<String>>;

/// Gives the text of a file, if there is one.
pub type Read<'a> = &'a dyn Fn(&str) -> Option<String>;

pub fn graph(read: Read) -> Graph {
    let mut whole = Crate::default();
    whole.add(Path::new(), "lib.rs", tokens(read, "lib.rs"), read);
    let mut graph = Graph::new();
    for (path, (file, module)) in &whole.modules {
        let homes = module.mentions.iter();
        let homes = homes.filter_map(|mention| whole.home_of(path, mention));
        let others = homes.filter(|&home| home != file).cloned();
        graph.entry(file.clone()).or_default().extend(others);
    }
    graph
}

fn tokens(read: Read, file: &str) -> TokenStream {
    let text = read(file).unwrap_or_else(|| panic!("cannot read {file}"));
    text.parse().unwrap_or_else(|why| panic!("{file}: {why}"))
}

#[derive(Default)]
struct Crate {
    /// Each with its file.
    modules: BTreeMap<Path, (String, Module)>,
    /// The look-ups under way, since globs may import each other.
    open_questions: RefCell<BTreeSet<(Path, String, bool)>>,
}

enum Named {
    Module(Path),
    /// An item of this module.
    ItemOf(Path),
}

impl Crate {
    fn add(&mut self, path: Path, file: &str, body: TokenStream, read: Read) {
        let module = Module::read(body);
        for (name, inline_body) in module.children.clone() {
            let child = [&path[..], &[name]].concat();
            if let Some(body) = inline_body {
                self.add(child, file, body, read);
                continue;
            }
            let mut own_file = child.join("/") + ".rs";
            if read(&own_file).is_none() {
                own_file = child.join("/") + "/mod.rs";
            }
            self.add(child, &own_file, tokens(read, &own_file), read);
        }
        self.modules.insert(path, (file.into(), module));
    }

    /// The file that defines the item which a module mentions. A path that ends at a module is no
    /// use of it, unless everything in that module is imported.
    fn home_of(&self, from: &Path, mention: &Path) -> Option<&String> {
        let is_glob = self.modules[from].1.globs.contains(mention);
        match self.resolve(from, mention, is_glob)? {
            Named::ItemOf(home) => Some(&self.modules[&home].0),
            Named::Module(home) => is_glob.then(|| &self.modules[&home].0),
        }
    }

    /// `None` for what is not this crate's.
    fn resolve(&self, from: &Path, path: &Path, wants_module: bool) -> Option<Named> {
        let mut module = from.clone();
        for (index, name) in path.iter().enumerate() {
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ => match self.look_up(&module, name, wants_module || index + 1 < path.len()) {
                    Some(Named::Module(inner)) => module = inner,
                    // A macro has defined it.
                    None if index > 0 && !self.modules[&module].1.imports.contains_key(name) => {
                        return Some(Named::ItemOf(module));
                    }
                    item => return item,
                },
            }
        }
        Some(Named::Module(module))
    }

    fn look_up(&self, path: &Path, name: &str, wants_module: bool) -> Option<Named> {
        let question = (path.clone(), name.to_string(), wants_module);
        if !self.open_questions.borrow_mut().insert(question.clone()) {
            return None;
        }
        let named = self.find(path, name, wants_module);
        self.open_questions.borrow_mut().remove(&question);
        named
    }

    /// A child module and a function may have the same name.
    fn find(&self, path: &Path, name: &str, wants_module: bool) -> Option<Named> {
        let module = &self.modules[path].1;
        let import = module.imports.get(name);
        if module.children.contains_key(name) && (wants_module || import.is_none()) {
            return Some(Named::Module([&path[..], &[name.into()]].concat()));
        }
        if let Some(import) = import {
            return self.resolve(path, import, wants_module);
        }
        if module.defined.contains(name) {
            return Some(Named::ItemOf(path.clone()));
        }
        let in_glob = |glob| match self.resolve(path, glob, true)? {
            Named::Module(source) => self.look_up(&source, name, wants_module),
            Named::ItemOf(_) => None,
        };
        module.globs.iter().find_map(in_glob)
    }
}
