//! The Filotto page.

fn main() {
    filotto::web::start_filotto();
}
