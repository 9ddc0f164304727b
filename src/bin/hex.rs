//! The Hex page.

fn main() {
    filotto::web::start_hex();
}
