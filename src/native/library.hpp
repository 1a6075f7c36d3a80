#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "platform/descriptor.hpp"
#include "processes/tool.hpp"
#include "rules/budget.hpp"

namespace referee::native {

/// A shared library, loaded from a copy of its own: it shares no variable with another load of the
/// same code, and nothing that happens to the cache can reach it.
class Library {
 public:
  /// Null if it cannot be loaded.
  [[nodiscard]] static std::unique_ptr<Library> load(const std::filesystem::path& file);
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
  ~Library();

  /// Null if there is none.
  [[nodiscard]] const void* symbol(const char* name) const;

 private:
  Library(platform::Descriptor copy, void* handle) : copy_(std::move(copy)), handle_(handle) {}

  platform::Descriptor copy_;
  void* handle_;
};

/// The system's C++ compiler, with a cache of what it has made.
class Compiler {
 public:
  /// Nothing if there is none. `flags` come after those that it chooses.
  [[nodiscard]] static std::optional<Compiler> find(const std::vector<std::string>& flags = {});

  /// Null unless the cache has it.
  [[nodiscard]] std::unique_ptr<Library> cached(const std::string& source) const;
  /// Null, with the reason, if it does not compile or load. Throws when the budget's time is up.
  [[nodiscard]] std::unique_ptr<Library> compiled(const std::string& source, rules::Budget& budget,
                                                  std::string& complaint) const;

 private:
  explicit Compiler(processes::Tool tool);

  processes::Tool tool_;
  std::string identity_;
  std::optional<std::filesystem::path> cache_;
};

}  // namespace referee::native
