// The methods grammar, substitutable and mcfg.

#include <langspan/distributional/statistical.hpp>
#include <langspan/distributional/substitutable_mcfg.hpp>

#include "cli.hpp"

namespace langspan::cli {
namespace {

Option online_option() {
  return {"--online", "", "Take the examples in order, and rebuild only at one not yet generated"};
}

CollapseHandler warn_of_collapse(std::string advice) {
  return [advice = std::move(advice)](const Collapse& collapse) {
    say("warning: " + collapse.message());
    say("the language may not be substitutable; --method grammar weighs the evidence for each "
        "rule. Or " +
        advice);
  };
}

void announce_grammar(const Mcfg& grammar, bool is_small_as_may_be) {
  say("learned a grammar of " + count_of(grammar.rule_count(), "rule") + " and " +
      count_of(grammar.rules().nonterminals.size(), "nonterminal"));
  if (grammar.rule_count() > 200 && !is_small_as_may_be) {
    say("for one that is easier to read, try --method grammar, --online, or `langspan prune`");
  }
}

Model learn_substitutable_cfg(Training& training) {
  SubstitutableOptions options{.online = training.arguments.has("--online"),
                               .progress = progress()};
  if (!training.parameters.empty()) {
    options.k = training.parameters[0];
    options.l = training.parameters[1];
  }
  options.on_collapse = warn_of_collapse(
      "try larger k,l (--method substitutable:" + std::to_string(options.k + 1) + ':' +
      std::to_string(options.l + 1) + "), or an oracle (--method congruential --oracle CMD)");
  const Cfg grammar = learn_substitutable(training.examples(), options);
  announce_grammar(grammar, options.online);
  return grammar;
}

Model learn_substitutable_mcfg(Training& training) {
  McfgOptions options{.online = training.arguments.has("--online"), .progress = progress()};
  if (!training.parameters.empty()) {
    options.p = training.parameters[0];
    options.q = training.parameters[1];
  }
  options.on_collapse = warn_of_collapse(
      "try an oracle (--method congruential-mcfg --oracle CMD), or for a context-free language "
      "k,l (--method substitutable:1:1)");
  const Mcfg grammar = learn_mcfg(training.examples(), options);
  announce_grammar(grammar, options.online);
  return grammar;
}

Model learn_weighted_grammar(Training& training) {
  GrammarOptions options{.seed = training.arguments.whole("--seed", 0), .progress = progress()};
  if (!training.parameters.empty()) {
    options.p = training.parameters[0];
  }
  const Sample examples(training.examples());
  const Mcfg grammar = learn_grammar(examples, options);
  announce_grammar(grammar, true);
  if (!grammar.finished()) {
    say("warning: " + grammar.caveats().unfinished);
  } else if (const Totals totals = check(grammar, examples); totals.rejected > 0) {
    say("it takes " + std::to_string(totals.rejected) + " of " +
        count_of(totals.total(), "example") +
        " for noise, and rejects them; `langspan check` lists them");
  }
  return narrowest_model(grammar);
}

const Registered<Method> grammar_method(
    {.name = "grammar[:p]",
     .help = "A small weighted grammar, by the frequencies of pieces in their contexts; with p = 1 "
             "it is always context-free (default 2)",
     .options = {{"--seed", "S", "Seed of the random choices (default: 0)"}},
     .learn = learn_weighted_grammar});

const Registered<Method> substitutable_method(
    {.name = "substitutable[:k:l]",
     .help = "A context-free grammar in which substrings that share a context, their first k "
             "symbols and their last l replace each other (default 0:0)",
     .options = {online_option()},
     .learn = learn_substitutable_cfg});

const Registered<Method> mcfg_method(
    {.name = "mcfg[:p:q]",
     .help = "A multiple context-free grammar in which tuples of up to p substrings that share a "
             "context replace each other, joined up to q at a time (default 2:2)",
     .options = {online_option()},
     .learn = learn_substitutable_mcfg});

}  // namespace
}  // namespace langspan::cli
