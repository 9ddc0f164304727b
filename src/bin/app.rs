//! The page.

fn main() {
    filotto::web::start();
}
