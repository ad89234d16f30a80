#!/bin/bash
# A folder and a real parser give a lexer and a grammar, which ANTLR and Lark then agree with.
models=$(realpath "$(dirname "$0")/../models")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

cat >judge.py <<'END'
import json, sys
for line in sys.stdin:
    try:
        json.loads(json.loads(line), parse_constant=int)
        print(1, flush=True)
    except ValueError:
        print(0, flush=True)
END
mkdir examples probes
printf '{\n  "name": "x",\n  "sizes": [1, 2.5, -3]\n}\n' >examples/a.json
printf '[true, null, {}, [false]]\n' >examples/b.json
printf '{,}' >examples/broken.json
expect 2 'examples/a.json: a string with a line break' langspan learn examples -o m.json --oracle-lines cat
expect 0 'broken.json: left out' langspan learn examples -o m.json --oracle-quoted 'python3 judge.py' --lexer yes
langspan learn examples -o one.json --oracle-quoted 'python3 judge.py' --lexer yes --threads 1
same m.json one.json

expect 0 'NUMBER = /' langspan show m.json
expect 0 '"lexer"' langspan show m.json --format json
expect 0 '; STRING = /' langspan show m.json --format bnf
expect 0 'digraph' langspan show m.json --format dot
expect 0 '</html>' langspan show m.json --format html
expect 0 '(Start' langspan parse m.json examples
expect 0 '[ ]' langspan generate m.json --all --max-length 2
expect 2 'learn one with --lexer no' langspan prune m.json --max-length 3

langspan generate m.json -n 30 -o made
[[ -f made/000030.json ]]
python3 -c 'import glob, json; [json.load(open(p, encoding="utf-8")) for p in glob.glob("made/*")]'
expect 2 'not empty' langspan generate m.json -o made

cp made/00000* probes
printf '{"é\\u00e9\\n":\t[1E+9,"",{"k":null}]}' >probes/new
number=0
for wrong in '[1,]' '{"a" 1}' '[01]' 'truefalse' '"a' '[1 2]' '{"a":1}}' '["\q"]' '[§]'; do
  number=$((number + 1))
  printf '%s' "$wrong" >probes/wrong"$number"
done
verdicts() { { langspan check "$@" || true; } 2>/dev/null | cut -f1; }
verdicts m.json probes >ours
[[ $(uniq -c ours | xargs) == '10 accept 9 reject' ]]
same ours <(verdicts "$models/lexed/json.json" probes)

langspan show m.json --format lark >m.lark
/usr/bin/python3 - probes/* >theirs <<'END'
import lark, sys
parser = lark.Lark(open("m.lark", encoding="utf-8").read())
for path in sys.argv[1:]:
    try:
        parser.parse(open(path, encoding="utf-8").read())
        print("accept")
    except lark.UnexpectedInput:
        print("reject")
END
same ours theirs

# ANTLR's own tool reads each grammar, and its interpreter parses with it.
cat >Verdicts.java <<'END'
import org.antlr.v4.runtime.*;
import org.antlr.v4.tool.Grammar;

public class Verdicts {
  public static void main(String[] paths) throws Exception {
    Grammar grammar = null;
    for (String path : paths) {
      if (path.endsWith(".g4")) {
        grammar = Grammar.load(path);
        if (grammar.tool.getNumErrors() > 0) System.exit(1);
        continue;
      }
      TokenStream tokens = new CommonTokenStream(grammar.createLexerInterpreter(CharStreams.fromFileName(path)));
      ParserInterpreter parser = grammar.createParserInterpreter(tokens);
      parser.removeErrorListeners();
      parser.parse(grammar.getRule("start").index);
      System.out.println(parser.getNumberOfSyntaxErrors() == 0 ? "accept" : "reject");
    }
  }
}
END
mkdir json words sentences
langspan show m.json --format antlr >json/Learned.g4
printf '%s\n' 'S -> A | S "+" A |' 'A -> B class | "it'"'"'s"' 'B -> S é |' | langspan import - -o words.json
langspan show words.json --format antlr >words/Learned.g4
number=0
for sentence in 'class' "it's + class é class" '+ é class' 'classclass' 'class +' 'é'; do
  number=$((number + 1))
  printf '%s' "$sentence" >sentences/"$number"
  verdicts words.json - <<<"$sentence" >>ours
done
jars=$(printf '/usr/share/java/%s.jar:' antlr4 antlr4-runtime antlr3-runtime stringtemplate4)
java -XX:TieredStopAtLevel=1 -cp "$jars" Verdicts.java json/Learned.g4 probes/* words/Learned.g4 sentences/* >theirs
same ours theirs
