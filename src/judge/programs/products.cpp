#include "judge/programs/products.hpp"

#include "processes/files.hpp"

namespace referee::judge {
namespace {

constexpr const char* kWarningsFile = "warnings.txt";
constexpr std::size_t kLongestWarnings = 64 << 10;

}  // namespace

std::string with_all_replaced(std::string text, const std::string& old, const std::string& name) {
  for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + name.size()))
    text.replace(at, old.size(), name);
  return text;
}

void keep_warnings(const std::string& warnings, const std::filesystem::path& products) {
  if (!warnings.empty()) processes::save_file(products / kWarningsFile, warnings);
}

Program program_of(const processes::Build& build, std::vector<std::string> runtime,
                   const std::string& product) {
  if (build.errors) return {.compile_errors = build.errors};
  runtime.push_back(product.empty() ? build.folder : build.folder / product);
  return {.command = std::move(runtime),
          .warnings = processes::file_start(build.folder / kWarningsFile, kLongestWarnings),
          .files = build.keeper};
}

}  // namespace referee::judge
