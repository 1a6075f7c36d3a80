#include "native/library.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <future>

#include "platform/host.hpp"
#include "processes/build_cache.hpp"
#include "processes/files.hpp"
#include "text/error.hpp"

namespace referee::native {
namespace {

namespace fs = std::filesystem;

constexpr const char* kLibraryFile = "table.so";
constexpr std::size_t kLargestLibrary = std::size_t{64} << 20;
constexpr processes::RunLimits kCompilerLimits{
    .seconds = 20, .bytes = std::uint64_t{2} << 30, .seconds_asleep = 10};

// They are spelled out, and not -march=native, since other machines may share the cache.
std::vector<std::string> processor_flags() {
  std::vector<std::string> flags;
#ifdef __x86_64__
  if (__builtin_cpu_supports("popcnt")) flags.emplace_back("-mpopcnt");
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2"))
    flags.insert(flags.end(), {"-mavx2", "-mbmi", "-mbmi2"});
  if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq"))
    flags.insert(flags.end(), {"-mavx512vl", "-mavx512bw", "-mavx512dq"});
#endif
  return flags;
}

}  // namespace

std::unique_ptr<Library> Library::load(const fs::path& file) {
  platform::Descriptor copy(platform::memory_file("referee-table"));
  if (!copy.is_open() ||
      !platform::write_at(copy.number(), processes::file_start(file, kLargestLibrary), 0))
    return nullptr;
  void* const handle = ::dlopen(path_of(copy).c_str(), RTLD_NOW | RTLD_LOCAL);
  return handle == nullptr ? nullptr
                           : std::unique_ptr<Library>(new Library(std::move(copy), handle));
}

Library::~Library() {
  ::dlclose(handle_);
  // The loader knows a library by its path. While one stays loaded, no other may get its number.
  if (::dlopen(path_of(copy_).c_str(), RTLD_NOW | RTLD_NOLOAD) != nullptr) copy_.release();
}

const void* Library::symbol(const char* name) const {
  return ::dlsym(handle_, name);
}

Compiler::Compiler(processes::Tool tool) : tool_(std::move(tool)), identity_(tool_.identity()) {
  if (const auto programs = processes::program_cache_folder())
    cache_ = programs->parent_path() / "tables";
}

std::optional<Compiler> Compiler::find(const std::vector<std::string>& flags) {
  try {
    processes::Tool tool = processes::cpp_compiler();
    const std::vector<std::string> own{
        "-std=c++17",      "-O3",   "-shared", "-fPIC", "-fvisibility=hidden",
        "-fno-math-errno", "-pipe", "-w"};
    for (const std::vector<std::string>& each : {own, processor_flags(), flags})
      tool.words.insert(tool.words.end(), each.begin(), each.end());
    return Compiler(std::move(tool));
  } catch (const text::InputError&) {
    return std::nullopt;
  }
}

std::unique_ptr<Library> Compiler::cached(const std::string& source) const {
  const std::optional<fs::path> folder = processes::find_built(cache_, identity_ + source);
  return folder ? Library::load(*folder / kLibraryFile) : nullptr;
}

std::unique_ptr<Library> Compiler::compiled(const std::string& source, rules::Budget& budget,
                                            std::string& complaint) const {
  const std::stop_source stop;
  const processes::Compile compile = [&](const fs::path& /*sources*/, const fs::path& products) {
    std::vector<std::string> command = tool_.words;
    command.insert(command.end(), {"-x", "c++", "-", "-o", products / kLibraryFile});
    return processes::compiler_complaint(
        processes::Runner(command).run(source, kCompilerLimits, stop.get_token()));
  };
  std::future<std::unique_ptr<Library>> loading =
      std::async(std::launch::async, [&]() -> std::unique_ptr<Library> {
        try {
          const processes::Build build = processes::build_once(cache_, identity_ + source, compile);
          complaint = build.errors.value_or("the library cannot be loaded");
          return build.errors ? nullptr : Library::load(build.folder / kLibraryFile);
        } catch (const text::InputError& error) {
          complaint = error.what();
          return nullptr;
        }
      });
  try {
    const rules::Budget::Activity activity(budget, [] { return "the compiler"; });
    while (loading.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready)
      budget.check();
  } catch (...) {
    std::stop_source(stop).request_stop();
    throw;
  }
  return loading.get();
}

}  // namespace referee::native
