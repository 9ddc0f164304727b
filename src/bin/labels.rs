//! The Labels page.

fn main() {
    filotto::web::start_labels();
}
