#![forbid(unsafe_code)]

use heterodox::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> std::process::ExitCode {
    heterodox::main()
}
