#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace referee::judge {

/// What a sanitizer reported on standard error, and at which line of the source: the same words for
/// the same fault on any input.
[[nodiscard]] std::optional<std::string> sanitizer_report(std::string_view errors,
                                                          const std::string& source_name);

}  // namespace referee::judge
