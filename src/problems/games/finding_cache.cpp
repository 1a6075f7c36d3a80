#include "problems/games/finding_cache.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "patterns/specialise.hpp"
#include "problems/games/finding_record.hpp"
#include "processes/build_cache.hpp"
#include "processes/executable.hpp"
#include "processes/files.hpp"

namespace referee::problems {
namespace {

using patterns::AnalysisOptions;
using patterns::Finding;
using patterns::Findings;
using patterns::Thoroughness;

constexpr const char* kRecordFile = "findings.cbor";
constexpr std::size_t kLargestRecord = std::size_t{64} << 20;

class FindingCache {
 public:
  FindingCache(const rules::Game& game, const AnalysisOptions& options, const std::string& task,
               const rules::Budget& budget)
      : game_(game), options_(options) {
    const std::optional<std::string> program = processes::own_identity();
    if (const auto programs = processes::program_cache_folder(); programs && program)
      folder_ = programs->parent_path() / "findings";
    key_ = fmt::format("{}\n{} {}\n{} {}", program.value_or(""), game.source.text.size(),
                       game.source.text, task.size(), task);
    for (const auto& [name, values] : options.settings)
      key_ += fmt::format("\n{} {} = {}", name.size(), name, fmt::join(values, ","));
    key_ += fmt::format("\nobligations {}, {} bytes", static_cast<int>(options.obligations),
                        budget.limits().bytes);
  }

  template <class Analyse>
  Findings find_or(const Analyse& analyse) const {
    for (const Thoroughness each :
         {Thoroughness::report, Thoroughness::full, Thoroughness::quick}) {
      for (const bool was_cut_short : {false, true}) {
        std::optional<Findings> found = stored_under(key_for(each, was_cut_short));
        const auto is_proved = [](const Finding& finding) { return finding.proof.has_value(); };
        if (found && (each >= options_.thoroughness || std::ranges::all_of(*found, is_proved)))
          return std::move(*found);
      }
    }
    Findings findings = analyse();
    store(findings);
    return findings;
  }

 private:
  // What time cut short stands only for the same time again.
  [[nodiscard]] std::string key_for(Thoroughness thoroughness, bool was_cut_short) const {
    return fmt::format("{}\nthoroughness {}, {} s", key_, static_cast<int>(thoroughness),
                       was_cut_short ? std::round(options_.seconds * 4) / 4 : 0);
  }

  [[nodiscard]] std::optional<Findings> stored_under(const std::string& key) const {
    const auto products = processes::find_built(folder_, key);
    if (!products) return std::nullopt;
    try {
      return findings_from(
          nlohmann::json::from_cbor(processes::file_start(*products / kRecordFile, kLargestRecord)),
          patterns::specialised(game_, options_.settings));
    } catch (const nlohmann::json::exception&) {
      // Another referee has just taken the entry away.
      return std::nullopt;
    }
  }

  void store(const Findings& findings) const {
    if (!folder_) return;
    std::string bytes;
    nlohmann::json::to_cbor(record_of(findings, game_), bytes);
    try {
      std::ignore = processes::build_once(
          folder_,
          key_for(options_.thoroughness, std::ranges::any_of(findings, &Finding::was_cut_short)),
          [&](const auto&, const std::filesystem::path& products) {
            return processes::save_file(products / kRecordFile, bytes), std::nullopt;
          });
    } catch (const text::InputError&) {
      // With no room for it, the next command only takes longer.
      return;
    }
  }

  const rules::Game& game_;
  const AnalysisOptions& options_;
  std::optional<std::filesystem::path> folder_;
  std::string key_;
};

}  // namespace

Findings remembered_patterns(const rules::Game& game, rules::Budget& budget,
                             const AnalysisOptions& options, const Finding* claimed) {
  // A claim mostly leaves nothing to look for.
  if (claimed != nullptr) return patterns::find_patterns(game, budget, options, {*claimed});
  return FindingCache(game, options, "patterns", budget).find_or([&] {
    return patterns::find_patterns(game, budget, options);
  });
}

Finding remembered_claim(const rules::Game& game, const patterns::Claim& claim,
                         rules::Budget& budget, const AnalysisOptions& options) {
  return FindingCache(game, options, fmt::format("{} {}", name_of(claim.subject), claim.text),
                      budget)
      .find_or([&] { return Findings{patterns::test_claim(game, claim, budget, options)}; })
      .front();
}

}  // namespace referee::problems
