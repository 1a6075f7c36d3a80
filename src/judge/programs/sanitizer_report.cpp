#include "judge/programs/sanitizer_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "text/display.hpp"

namespace referee::judge {

std::optional<std::string> sanitizer_report(std::string_view errors,
                                            const std::string& source_name) {
  constexpr std::string_view kOfAddresses = "ERROR: AddressSanitizer: ";
  const std::size_t of_addresses = errors.find(kOfAddresses);
  const std::size_t start = std::min(of_addresses, errors.find(": runtime error: "));
  if (start == std::string_view::npos) return std::nullopt;
  std::string report = "undefined behaviour";
  if (start == of_addresses) {
    const std::string_view rest = errors.substr(start + kOfAddresses.size());
    report = rest.substr(0, rest.find_first_of(" :\n"));
  }
  const std::string name = std::filesystem::path(source_name).filename().string() + ':';
  const std::size_t place = errors.find(name, errors.rfind('\n', start) + 1);
  if (place == std::string_view::npos) return report;
  const std::string_view line = errors.substr(place + name.size());
  return fmt::format("{} at {}:{}", report, text::printable(source_name),
                     line.substr(0, line.find_first_not_of("0123456789")));
}

}  // namespace referee::judge
