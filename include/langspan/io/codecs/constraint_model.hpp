#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <langspan/io/codec.hpp>
#include <langspan/selection/detail/digest_text.hpp>
#include <langspan/selection/merge.hpp>

namespace langspan::io {

struct ConstraintModelCodec {
  using Kind = ConstraintModel;
  static constexpr std::string_view kind = "constraints";

  static Json save(const ConstraintModel& model) {
    const ConstraintModel::Parts& parts = model.parts();
    return {{"constraints", save_all(parts.constraints)},
            {"spares", save_all(parts.spares)},
            // One text of numbers loads many times faster than nested lists.
            {"sample", choice::sample_text(parts.sample)},
            {"false_reject", parts.false_reject},
            {"noise", parts.noise},
            {"report", save_report(parts.report)}};
  }

  static ConstraintModel load(const Field& saved, Alphabet alphabet) {
    const std::size_t symbols = alphabet.size();
    ConstraintModel::Parts parts{
        .sample = choice::read_sample(saved["sample"].text(), std::move(alphabet)),
        .constraints = load_all(saved["constraints"], symbols),
        .spares = load_all(saved["spares"], symbols),
        .report = load_report(saved["report"]),
        .false_reject = saved["false_reject"].real(),
        .noise = saved["noise"].real()};
    const auto& draws = parts.sample.draws;
    saved.require(!draws.empty() && std::ranges::count(draws, 0U) == 0, "has a damaged sample");
    saved.require(parts.false_reject >= 0 && parts.false_reject <= 1 && parts.noise >= 0 &&
                      parts.noise <= 0.5,
                  "has a share that is out of range");
    return ConstraintModel(std::move(parts));
  }

  static ConstraintModel merge(std::span<const ConstraintModel* const> models) {
    std::vector<ConstraintModel> shards;
    for (const ConstraintModel* model : models) {
      shards.push_back(*model);
    }
    return langspan::merge(shards);
  }

  static Json describe(const ConstraintModel& model) {
    Json described = save_report(model.report());
    described["constraints"] = model.sentences();
    described["expected_false_reject"] = model.report().false_reject();
    described["false_reject_bound"] = model.report().false_reject_bound();
    return described;
  }

 private:
  static Json save_record(const choice::Record& record) {
    return {{"kind", record.kind}, {"numbers", record.numbers}, {"symbols", record.symbols}};
  }

  static choice::Record load_record(const Field& saved) {
    choice::Record record{.kind = saved["kind"].text()};
    for (const Field& number : saved["numbers"].items()) {
      record.numbers.push_back(number.whole<std::int64_t>());
    }
    for (const Field& symbol : saved["symbols"].items()) {
      record.symbols.push_back(symbol.whole<Symbol>());
    }
    return record;
  }

  static Json save_all(const choice::Constraints& constraints) {
    Json all = Json::array();
    for (const auto& [view, rule] : constraints) {
      all.push_back(save_record(rule->record()));
      if (view != choice::View{}) {
        all.back()["view"] = save_record(view.record());
      }
    }
    return all;
  }

  static choice::Constraints load_all(const Field& saved, std::size_t symbols) {
    choice::Constraints all;
    for (const Field& item : saved.items()) {
      const auto view = item.has("view") ? load_record(item["view"]) : choice::View{}.record();
      all.push_back(choice::read_constraint(view, load_record(item), symbols));
    }
    return all;
  }

  static Json save_report(const LearnReport& report) {
    return {{"examples", report.examples},
            {"distinct", report.distinct},
            {"distinct_is_exact", report.distinct_is_exact},
            {"held_out", report.held_out},
            {"held_out_rejected", report.held_out_rejected},
            {"set_aside", report.set_aside},
            {"skipped", report.skipped}};
  }

  static LearnReport load_report(const Field& saved) {
    const auto held_out = saved["held_out"].whole<std::uint64_t>(0, std::uint64_t{1} << 40U);
    LearnReport report{
        .examples = saved["examples"].whole<std::uint64_t>(),
        .distinct = saved["distinct"].whole<std::uint64_t>(),
        .distinct_is_exact = saved["distinct_is_exact"].flag(),
        .held_out = held_out,
        .held_out_rejected = saved["held_out_rejected"].whole<std::uint64_t>(0, held_out),
        .set_aside = saved["set_aside"].whole<std::uint64_t>()};
    for (const Field& name : saved["skipped"].items()) {
      report.skipped.push_back(name.text());
    }
    return report;
  }
};

}  // namespace langspan::io
