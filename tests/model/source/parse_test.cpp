#include "model/base/limits.h"
#include "model/base/yaml/field_reader.h"
#include "model/base/yaml/parse.h"
#include "model/base/yaml/print.h"
#include "model/base/yaml/tree_builder.h"
#include "tests/support/suites.h"

#include <QTest>

using namespace rollscope;
using namespace rollscope::teaching;

class TestParse : public QObject {
    Q_OBJECT

private slots:
    void reads_data();
    void reads();
    void refuses_data();
    void refuses();
    void readsWithAWarning_data();
    void readsWithAWarning();
    void placesCoverTheirText_data();
    void placesCoverTheirText();
    void linesAndColumnsCountCharacters();
    void aliasesKnowTheirOrigin();
    void largeListKeepsItsOrderAndPlaces();
    void oneWideCharacterAnywhereKeepsLaterPlaces();
    void repeatedKeyWarnsAndTheLastWins();
    void millionsOfValuesAreRefused();
    void printedYamlReadsBackTheSame();
    void editsLeaveTheOriginalAlone();
    void fieldReaderNamesPathAndRule_data();
    void fieldReaderNamesPathAndRule();
};

namespace {

std::vector<Value> parsedText(const QByteArray& text, Problems& problems)
{
    return parseDocuments(std::make_shared<const SourceText>(SourceText{"-", text.toStdString()}),
                          problems);
}

Value onlyDocument(const QByteArray& text)
{
    Problems problems;
    return parsedText(text, problems).at(0);
}

QByteArray aliasBomb()
{
    QByteArray text = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
    for (int level = 1; level < 9; ++level) {
        const QByteArray alias = "*a" + QByteArray::number(level - 1) + ",";
        const QByteArray name = "a" + QByteArray::number(level);
        text += name + ": &" + name + " [" + alias.repeated(10) + "]\n";
    }
    return text;
}

QByteArray nestedLists(int levels)
{
    return QByteArray(levels, '[') + QByteArray(levels, ']');
}

void parseRow(const char* name, const QByteArray& text, const QByteArray& expected)
{
    QTest::newRow(name) << text << expected;
}

void addParseColumns()
{
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QByteArray>("expected");
}

} // namespace

void TestParse::reads_data()
{
    addParseColumns();
    parseRow("JSON with comments", "// x\n{\"a\": /* y */ [1, 2.5, true, null]}",
             "[{\"a\":[1,2.5,true,null]}]");
    parseRow("JSON values in a row", "{\"a\":1}\n{\"a\":2}", "[{\"a\":1},{\"a\":2}]");
    parseRow("flow-style YAML", "{a: 1, b: [x,],}", "[{\"a\":1,\"b\":[\"x\"]}]");
    parseRow("empty documents are skipped", "---\n---\na: 1\n---\n# x\n", "[{\"a\":1}]");
    parseRow("YAML 1.1 booleans", "- yes\n- Off\n- 'no'\n- maybe",
             "[[true,false,\"no\",\"maybe\"]]");
    parseRow("zero has no sign in YAML", "- -0\n- -0.0", "[[0,0]]");
    parseRow("zero has no sign in JSON", "[-0, -0.0, -1e-999]", "[[0,0,0]]");
    parseRow("YAML 1.1 numbers", "- 010\n- 0x1f\n- 1_000\n- -.5\n- 1e3", "[[8,31,1000,-0.5,1000]]");
    parseRow("numbers with a sign or a bare point", "- +5\n- +.5\n- 5.\n- -2E2",
             "[[5,0.5,5,-200]]");
    parseRow("near numbers are strings", "- 1.2.3\n- 500m\n- '1'\n- !!str 2\n- .\n- 1e999",
             "[[\"1.2.3\",\"500m\",\"1\",\"2\",\".\",\"1e999\"]]");
    parseRow("nulls", "a:\nb: ~\nc: null\nd: 'null'",
             "[{\"a\":null,\"b\":null,\"c\":null,\"d\":\"null\"}]");
    parseRow("own keys beat merged ones, and earlier lenders later ones",
             "- &p {a: 1, b: 1}\n- &q {b: 2, c: 2}\n- a: 0\n  <<: [*p, *q]",
             "[[{\"a\":1,\"b\":1},{\"b\":2,\"c\":2},{\"a\":0,\"b\":1,\"c\":2}]]");
    parseRow("a byte-order mark on each document", "\xEF\xBB\xBFx: 1\n---\n\xEF\xBB\xBFy: 2",
             "[{\"x\":1},{\"y\":2}]");
    parseRow("a byte-order mark on JSON", "\xEF\xBB\xBF{\"x\": 1}", "[{\"x\":1}]");
    parseRow("CRLF", "a: |\r\n  x\r\nb: z\r\n", "[{\"a\":\"x\\n\",\"b\":\"z\"}]");
    parseRow("lone CR", "a:\r  b: 1\r", "[{\"a\":{\"b\":1}}]");
    parseRow("a tab after a colon", "a:\t1", "[{\"a\":1}]");
    parseRow("a template inside a block is text", "a: |\n  {{ x }}", "[{\"a\":\"{{ x }}\"}]");
    parseRow("brackets in a string are not nesting", "a: x" + QByteArray(3000, '['),
             "[{\"a\":\"x" + QByteArray(3000, '[') + "\"}]");
    parseRow("characters that libyaml would refuse or break a line at",
             "# \xC2\x80\na: x\x7Fy\xC2\x85z\xE2\x80\xA8!\nb: 1",
             "[{\"a\":\"x\\u007fy\\u0085z\\u2028!\",\"b\":1}]");
    parseRow("as deep as the limit", nestedLists(limits::depth), nestedLists(limits::depth + 1));
}

void TestParse::reads()
{
    QFETCH(const QByteArray, text);
    QFETCH(const QByteArray, expected);
    Problems problems;
    QCOMPARE(QByteArray::fromStdString(canonicalJson(Value::list(parsedText(text, problems)))),
             expected);
    QVERIFY(problems.warnings.empty());
}

void TestParse::refuses_data()
{
    addParseColumns();
    parseRow("a lone comma", ",", "-:1:1: This is not valid YAML");
    parseRow("a comma after a document", "---\n{a: 1},", "-:2:7: This is not valid YAML");
    parseRow("an alias bomb", aliasBomb(), "limit of 1,000,000 values");
    parseRow("an alias inside its anchor", "a: &a [*a]", "-:1:8: This alias is inside");
    parseRow("deep JSON", nestedLists(200'000), "-:1:65: This is nested too deeply");
    parseRow("deep YAML", "a: " + nestedLists(600), "limit is 64 levels");
    parseRow("brackets by the million", "a: " + QByteArray(2'000'000, '['), "limit is 64 levels");
    parseRow("depth made by an alias", "a: &a " + nestedLists(63) + "\nb: [*a]",
             "-:2:5: This is nested");
    parseRow("a quote that is never closed", "a: 1\nb: \"x\nc: 2\n",
             "-:2:4: This quote is not closed");
    parseRow("a quote that a later one closes", "a: 'x\nb: 2\nc: 'y'\n",
             "-:1:4: This quote is not closed");
    parseRow("a Helm action as a value", "a: 1\nb: {{ .Values.b }}",
             "-:2:4: This is a Helm template");
    parseRow("a Helm action first", "{{- if .Values.on }}\na: 1\n{{- end }}", "helm template");
    parseRow("tab indentation", "a:\n\tb: 1", "-:2:1: This line is indented with a tab");
    parseRow("no-break spaces", "a:\n\xC2\xA0\xC2\xA0x: 1",
             "-:2:1: This line has a no-break space");
    parseRow("a no-break space after the first key", "a:\xC2\xA0x\nb: 2",
             "-:1:3: This line has a no-break space");
    parseRow("one after a later key", "a: 1\nb:\xC2\xA0x\nc: 2",
             "-:2:3: This line has a no-break space");
    parseRow("bad indentation", "a:\n    b: 1\n  c: 2", "-:3:3: This is not valid YAML");
    parseRow("bytes that are not UTF-8", "a: 1\nb: caf\xE9\n", "-:2:7: This is not valid YAML");
    parseRow("an alias with no anchor", "é: 1\nb: *x", "-:2:4: This is not valid YAML: no anchor");
    parseRow("a key without its colon", "a: 1\nb\nc: 2", "-:2:1: This is not valid YAML");
    parseRow("files joined in mid-line", "a: 1apiVersion: v1", "starts in the middle of this line");
    parseRow("small mistakes without end", "a: 1\n" + QByteArray("\t\n").repeated(2000),
             "indented with a tab");
    parseRow("two hyphens", "a: 1\n--\nb: 2", "-:2:1: The separator between objects is ---");
    parseRow("a NUL", QByteArray("a\0:", 3), "-:1:2: The control character 0x00");
    parseRow("a merge of a scalar", "<<: 1", "-:1:5: The merge key");
    parseRow("a trailing comma in commented JSON", "// x\n{\"a\": 1,\n}",
             "-:2:8: JSON allows no trailing comma");
    parseRow("JSON cut short", "{\"a\": [1", "The JSON ends too soon");
    parseRow("a missing comma in JSON", "{\"a\": \"x\"\n \"b\": 2}",
             "-:2:2: This is not valid JSON");
    parseRow("too many bytes", QByteArray(limits::inputBytes + 1, ' '), "limit of 64 MiB");
}

void TestParse::refuses()
{
    QFETCH(const QByteArray, text);
    QFETCH(const QByteArray, expected);
    try {
        onlyDocument(text);
        QFAIL("It was accepted.");
    } catch (const InputError& error) {
        QVERIFY2(QByteArray(error.what()).contains(expected), error.what());
    }
}

void TestParse::readsWithAWarning_data()
{
    addParseColumns();
    parseRow("tabs on empty lines", "a: 1\n\t\nb: 'x'\n\t# c\n", R"([{"a":1,"b":"x"}])");
    parseRow("a tab after a dash", "-\ta\n-\tb", R"([["a","b"]])");
    parseRow("tabs between braces", "a: {\n\tb: 1\n\t}", R"([{"a":{"b":1}}])");
    parseRow("a block that starts with a tab", "a: |\n  \tx\n", R"([{"a":"\tx\n"}])");
    parseRow("an escaped apostrophe", "a: \"it\\'s\"", R"([{"a":"it's"}])");
    parseRow("no value between braces", "a: {b:, c:}", R"([{"a":{"b":null,"c":null}}])");
    parseRow("a leading colon", "é: [--listen, :80]", R"([{"é":["--listen",":80"]}])");
    parseRow("a comma twice", "- [1,, 2]", "[[[1,2]]]");
    parseRow("a dot in an anchor", "a: &x.y 1\nb: *x.y", R"([{"a":1,"b":1}])");
    parseRow("a stray last line", "a: 1\nEOF\n", R"([{"a":1}])");
    parseRow("a document after ...", "é: 1\n...\nb: 2", R"([{"é":1},{"b":2}])");
}

void TestParse::readsWithAWarning()
{
    QFETCH(const QByteArray, text);
    QFETCH(const QByteArray, expected);
    Problems problems;
    QCOMPARE(QByteArray::fromStdString(canonicalJson(Value::list(parsedText(text, problems)))),
             expected);
    QCOMPARE(problems.warnings.size(), 1U);
}

void TestParse::placesCoverTheirText_data()
{
    addParseColumns();
    parseRow("after wide characters", "é滚🚀: \xC2\x80\nk: 'é' # x",
             "é滚🚀: \xC2\x80\nk: <'é'> # x");
    parseRow("nothing, between braces", "a: 1\n<<: {k: , z: 1}", "a: 1\n<<: {k:<> , z: 1}");
    parseRow("plain, without its comment", "k: two words  # x", "k: <two words>  # x");
    parseRow("plain, over two lines", "k: one\n  two\nz: 1", "k: <one\n  two>\nz: 1");
    parseRow("single quotes", "k: 'it''s' ", "k: <'it''s'> ");
    parseRow("double quotes", "k: \"a\\\"b\" ", "k: <\"a\\\"b\"> ");
    parseRow("a block scalar", "k: |- # x\n  a\n  b\nz: 1", "k: <|- # x\n  a\n  b>\nz: 1");
    parseRow("after an anchor and a tag", "k: &a !!str 5", "k: &a !!str <5>");
    parseRow("an alias", "a: &a 1\nk: *a\n", "a: &a 1\nk: <*a>\n");
    parseRow("nothing", "k:\nnullable: 1", "k:<>\nnullable: 1");
    parseRow("null", "k: null\nz: 1", "k: <null>\nz: 1");
    parseRow("a block map", "k:\n  a: 1\n  b: [] # x\nz: 1", "k:\n  <a: 1\n  b: []> # x\nz: 1");
    parseRow("a block list", "k:\n- 1\n- 2\n\nz: 1", "k:\n<- 1\n- 2>\n\nz: 1");
    parseRow("a flow map", "k: {a: [1, ], # }\n  }\nz: 1", "k: <{a: [1, ], # }\n  }>\nz: 1");
    parseRow("after a byte-order mark and CRLF", "\xEF\xBB\xBFx: 1\r\nk: 25%\r\n",
             "\xEF\xBB\xBFx: 1\r\nk: <25%>\r\n");
    parseRow("a JSON number", "{\"a\": \"\\\\\", \"k\": -1.5e2}",
             "{\"a\": \"\\\\\", \"k\": <-1.5e2>}");
    parseRow("a JSON list", "{\"k\": /* [ */ [false, {}] }", "{\"k\": /* [ */ <[false, {}]> }");
}

void TestParse::placesCoverTheirText()
{
    QFETCH(QByteArray, text);
    QFETCH(const QByteArray, expected);
    const Place place = onlyDocument(text)["k"].place();
    QCOMPARE(text.insert(place.offset + place.length, '>').insert(place.offset, '<'), expected);
}

void TestParse::linesAndColumnsCountCharacters()
{
    const Value document = onlyDocument("\xEF\xBB\xBFx: 1\r\nété: {clé: 2}");
    QCOMPARE(document["x"].place().column, 4);
    const Member& member = document["été"].members().front();
    QCOMPARE(member.keyPlace.line, 2);
    QCOMPARE(member.keyPlace.column, 7);
    QCOMPARE(member.keyPlace.length, 4);
    QCOMPARE(member.value.place().column, 12);
}

void TestParse::aliasesKnowTheirOrigin()
{
    const Value document = onlyDocument("a: &a {x: 1}\nb: *a\nc: {<<: *a, z: 2}");
    QCOMPARE(document["a"].origin(), Origin::Written);
    QCOMPARE(document["b"].origin(), Origin::Alias);
    QCOMPARE(document["c"]["x"].origin(), Origin::Alias);
    QCOMPARE(document["c"]["x"].place().line, 1);
    QCOMPARE(document["c"]["z"].origin(), Origin::Written);
}

void TestParse::oneWideCharacterAnywhereKeepsLaterPlaces()
{
    for (int before = 0; before <= 600; ++before) {
        const QByteArray text =
            "a: " + QByteArray(before, 'x') + "é" + QByteArray(600 - before, 'x') + "\nb: last\n";
        const Place place = onlyDocument(text)["b"].place();
        QCOMPARE(text.mid(place.offset, place.length), "last");
    }
}

void TestParse::largeListKeepsItsOrderAndPlaces()
{
    constexpr int count = 1100;
    QByteArray text = "apiVersion: v1\nitems:\n";
    for (int number = 0; number < count; ++number) {
        text +=
            "- text: " + QByteArray(1000, 'x') + "\n  number: " + QByteArray::number(number) + "\n";
    }
    const Value document = onlyDocument(text + "kind: List\n");
    QCOMPARE(document["kind"].place().line, 3 + 2 * count);
    QCOMPARE(std::ssize(document["items"].items()), count);
    for (int number = 0; number < count; ++number) {
        const Value& value = document["items"].items()[number]["number"];
        QCOMPARE(value.asNumber(), number);
        QCOMPARE(value.place().line, 4 + 2 * number);
        QCOMPARE(text.mid(value.place().offset, value.place().length), QByteArray::number(number));
    }
    QVERIFY_THROWS_EXCEPTION(InputError, onlyDocument(text.replace("number: 900", "number: [900")));
}

void TestParse::repeatedKeyWarnsAndTheLastWins()
{
    for (const char* text : {"a: 1\na: 2", "{\"a\": 1,\n\"a\": 2}"}) {
        Problems problems;
        QCOMPARE(canonicalJson(parsedText(text, problems).at(0)), "{\"a\":2}");
        QCOMPARE(problems.warnings.size(), 1U);
        QCOMPARE(problems.warnings.front().place.line, 2);
    }
}

void TestParse::millionsOfValuesAreRefused()
{
    Problems problems;
    TreeBuilder builder(problems);
    const Value nothing = Value::null();
    for (int count = 0; count < 5 * 1000 * 1000; ++count) {
        builder.add(nothing);
    }
    QVERIFY_THROWS_EXCEPTION(InputError, builder.add(nothing));
}

void TestParse::printedYamlReadsBackTheSame()
{
    QCOMPARE(yamlText(onlyDocument("{b: [{z: 1, x: [2]}, []], a: {c: 'on', d: {}}}")),
             "a:\n  c: \"on\"\n  d: {}\nb:\n- x:\n  - 2\n  z: 1\n- []\n");
    for (const char* text :
         {"", "1", "null", "a: b", "a #b", "- a", " a", "a\nb", "a\n\nb\n", "\na", "a\n\n", "*a",
          "a\tb", "25%", "é", "a:", "<<", "\"", "a\r\nb"}) {
        const Value value =
            Value().with(text, Value::list({Value::string(text)})).with("k", Value::string(text));
        QVERIFY2(onlyDocument(QByteArray::fromStdString(yamlText(value))) == value,
                 yamlText(value).c_str());
    }
}

void TestParse::editsLeaveTheOriginalAlone()
{
    const Value original = onlyDocument("b: {c: 1}\na: 2");
    const Value edited = original.withAt({"b", "d", "e"}, Value::number(3)).with("a", {});
    QCOMPARE(canonicalJson(original), "{\"a\":2,\"b\":{\"c\":1}}");
    QCOMPARE(canonicalJson(edited), "{\"b\":{\"c\":1,\"d\":{\"e\":3}}}");
    QCOMPARE(edited["b"].place().column, 4);
    QVERIFY(original == onlyDocument("{\"a\": 2.0, \"b\": {\"c\": 1}}"));
    QVERIFY(original.withAt({"x", "y"}, {}) == original);
}

void TestParse::fieldReaderNamesPathAndRule_data()
{
    addParseColumns();
    parseRow("a fraction", "s: {count: 2.7}", "-:1:12: s.count: must be a whole number, not 2.7");
    parseRow("a boolean", "s: {count: true}", "-:1:12: s.count: must be a whole number, not true");
    parseRow("past an int", "s: {count: 4294967297}",
             "-:1:12: s.count: must be at most 2,147,483,647, not 4294967297");
    parseRow("a placeholder", "s:\n count: ${N}",
             "-:2:9: s.count: ${N} is a placeholder, where a whole number belongs. Fill it in "
             "first, as with envsubst.");
    parseRow("seconds with a unit", "s: {waitSeconds: 5s}",
             "-:1:18: s.waitSeconds: must be a number of seconds, not the text \"5s\"");
    parseRow("a quoted number", "s: {count: '3'}",
             "-:1:12: s.count: must be a whole number, not the text \"3\" (remove the quotes)");
    parseRow("swapped letters", "s: {cuont: 1}",
             "-:1:5: s.cuont: unknown key; did you mean \"count\"?");
    parseRow("a key without its unit", "s: {wait: 1}",
             "-:1:5: s.wait: unknown key; did you mean \"waitSeconds\"?");
    parseRow("no map, told once", "s: 1", "-:1:4: s: must be a map of keys and values, not 1");
}

void TestParse::fieldReaderNamesPathAndRule()
{
    QFETCH(const QByteArray, text);
    QFETCH(const QByteArray, expected);
    Problems problems;
    const FieldReader field = FieldReader(onlyDocument(text), "", problems)["s"];
    field.checkKeys({"count", "waitSeconds"});
    QVERIFY(!field["count"].integer());
    QVERIFY(!field["waitSeconds"].seconds());
    QCOMPARE(problems.errors.size(), 1U);
    QCOMPARE(QByteArray::fromStdString(problemText(problems.errors.front())), expected);
}

ROLLSCOPE_SUITE(TestParse)
#include "parse_test.moc"
