#include "model/base/yaml/print.h"
#include "model/editing/path.h"
#include "tests/model/scenario/sample_manifests.h"
#include "tests/support/documents.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QRegularExpression>
#include <QTest>

#include <algorithm>
#include <cmath>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

namespace {

Value treeOfText(const std::string& text)
{
    return parsedTree(documentOf(text).sources.front());
}

const Value& scenarioSchema()
{
    static const Value schema = treeOfText(fileText("resources/scenario.schema.json"));
    return schema;
}

bool hasSchemaType(const Value& value, const Value& type)
{
    static const std::map<std::string, Value::Kind> kinds{
        {"null", Value::Kind::Null},     {"boolean", Value::Kind::Bool},
        {"number", Value::Kind::Number}, {"integer", Value::Kind::Number},
        {"string", Value::Kind::String}, {"array", Value::Kind::List},
        {"object", Value::Kind::Map}};
    if (type.isList()) {
        return std::ranges::any_of(type.items(),
                                   [&](const Value& each) { return hasSchemaType(value, each); });
    }
    return kinds.at(type.text()) == value.kind() &&
           (type.text() != "integer" || std::floor(value.asNumber()) == value.asNumber());
}

/// As much of JSON Schema as the scenario's uses.
bool meetsSchema(const Value& value, const Value& schema)
{
    using std::ranges::all_of;
    const auto isWithin = [&](double number, const char* least, const char* most) {
        return (!schema[least].isSet() || number >= schema[least].asNumber()) &&
               (!schema[most].isSet() || number <= schema[most].asNumber());
    };
    const auto meetsMember = [&](const Member& member) {
        const Value& own = schema["properties"][member.key];
        const Value& rule = own.isSet() ? own : schema["additionalProperties"];
        return rule != Value::boolean(false) && meetsSchema(member.value, rule);
    };
    if (!schema.isMap()) {
        return true;
    }
    const std::string& reference = schema["$ref"].text();
    const auto meets = [&](const Value& other) { return meetsSchema(value, other); };
    return meets(scenarioSchema()["$defs"][reference.substr(reference.rfind('/') + 1)]) &&
           (!schema["type"].isSet() || hasSchemaType(value, schema["type"])) &&
           (!schema["enum"].isSet() || std::ranges::count(schema["enum"].items(), value) > 0) &&
           (!schema["oneOf"].isSet() ||
            std::ranges::count_if(schema["oneOf"].items(), meets) == 1) &&
           (!value.isNumber() || isWithin(value.asNumber(), "minimum", "maximum")) &&
           (!value.isList() ||
            isWithin(static_cast<double>(value.items().size()), "minItems", "maxItems")) &&
           isWithin(static_cast<double>(value.members().size()), "minProperties",
                    "maxProperties") &&
           (!value.isMap() ||
            all_of(schema["required"].items(),
                   [&](const Value& key) { return value[key.text()].isSet(); })) &&
           all_of(value.members(), meetsMember) && all_of(value.items(), [&](const Value& item) {
               return meetsSchema(item, schema["items"]);
           });
}

/// It has one of every kind of map.
Value scenarioOfEveryPart()
{
    return treeOfText("{objects: [" + sampleDeployment("api").toStdString() +
                      "], nodes: [{name: n1, allocatable: {cpu: 1}}], images: {i: {}}, guards: {}, "
                      "script: [{at: 1, event: {load: 1}}], traffic: {requestsPerSecond: 1}, "
                      "tracks: [{name: a}], "
                      "lesson: {chapters: [{title: a, from: {event: podReady}}], "
                      "predict: [{ask: a}], remember: [{text: a}]}}");
}

/// "tracks/0/name"
ValuePath pathOfSteps(const QString& steps)
{
    ValuePath path;
    for (const QString& step : steps.split('/', Qt::SkipEmptyParts)) {
        path.push_back(step == "0" ? PathStep(std::size_t{0}) : PathStep(step.toStdString()));
    }
    return path;
}

/// Its errors, or else its warnings.
QStringList readersRemarks(const Value& scenario)
{
    std::vector<Problem> problems;
    try {
        problems = readScenario(documentOf(yamlText(scenario), "a.scenario.yaml")).warnings;
    } catch (const InputError& error) {
        problems = error.problems();
    }
    QStringList remarks;
    for (const Problem& problem : problems) {
        remarks << QString::fromStdString(problem.message);
    }
    return remarks;
}

/// Every word in quotes in the reader's code: it cannot know a key that is not among them.
QStringList wordsOfTheReader()
{
    QStringList words;
    for (const QFileInfo& file : QDir("model/input").entryInfoList(QDir::Files) +
                                     QDir("model/simulation/load").entryInfoList(QDir::Files) +
                                     QDir("model/simulation/lesson").entryInfoList(QDir::Files)) {
        const QString code = QString::fromStdString(fileText(file.filePath()));
        for (const auto& match : QRegularExpression("\"(\\w+)\"").globalMatch(code)) {
            words << match.captured(1);
        }
    }
    words.removeDuplicates();
    return words;
}

/// Offers the words as keys, and takes away those called unknown until none is.
QStringList keysThatTheReaderKnows(const ValuePath& path, QStringList words)
{
    const Value sample = scenarioOfEveryPart();
    for (qsizetype before = -1; before != words.size();) {
        before = words.size();
        Value map = valueAt(sample, path);
        for (const QString& word : words) {
            const std::string key = word.toStdString();
            map = map[key].isSet() ? map : map.with(key, Value::null());
        }
        for (const QString& remark : readersRemarks(withValueAt(sample, path, map))) {
            words.removeAll(QRegularExpression("(\\w+): unknown key").match(remark).captured(1));
        }
    }
    words.sort();
    return words;
}

/// The keys of a map, or the items of a list.
QStringList sortedNamesIn(const Value& value)
{
    QStringList names;
    for (const Member& member : value.members()) {
        names << QString::fromStdString(member.key);
    }
    for (const Value& item : value.items()) {
        names << QString::fromStdString(item.text());
    }
    names.sort();
    return names;
}

} // namespace

class TestSchema : public QObject {
    Q_OBJECT

private slots:
    void hasTheReadersKeys_data()
    {
        QTest::addColumn<QString>("inSchema");
        QTest::addColumn<QString>("inScenario");
        QTest::newRow("the scenario") << "" << "";
        QTest::newRow("a node") << "$defs/node" << "nodes/0";
        QTest::newRow("an image") << "$defs/image" << "images/i";
        QTest::newRow("a script entry") << "$defs/scriptEntry" << "script/0";
        QTest::newRow("a track") << "$defs/track" << "tracks/0";
        QTest::newRow("traffic") << "$defs/traffic" << "traffic";
        QTest::newRow("guards") << "$defs/guards" << "guards";
        QTest::newRow("a lesson") << "$defs/lesson" << "lesson";
        QTest::newRow("a chapter") << "$defs/chapter" << "lesson/chapters/0";
        QTest::newRow("a question") << "$defs/prediction" << "lesson/predict/0";
        QTest::newRow("a point to remember") << "$defs/conditionalText" << "lesson/remember/0";
        QTest::newRow("a chapter's start") << "$defs/eventKey" << "lesson/chapters/0/from";
    }

    void hasTheReadersKeys()
    {
        QFETCH(QString, inSchema);
        QFETCH(QString, inScenario);
        QStringList words = wordsOfTheReader();
        if (inScenario.isEmpty()) {
            words.removeIf(
                [](const QString& word) { return word == "kind" || word == "apiVersion"; });
        }
        QCOMPARE(sortedNamesIn(valueAt(scenarioSchema(), pathOfSteps(inSchema + "/properties"))),
                 keysThatTheReaderKnows(pathOfSteps(inScenario), words));
    }

    void hasTheReadersChoices_data()
    {
        QTest::addColumn<QString>("inSchema");
        QTest::addColumn<QString>("inScenario");
        QTest::addColumn<QString>("nonsense");
        QTest::newRow("an image's faults")
            << "image/properties/fault/enum" << "images/i" << "{fault: qqqqqq}";
        QTest::newRow("what a probe tests")
            << "probeTest/enum" << "images/i" << "{probePaths: {a: qqqqqq}}";
        QTest::newRow("events") << "event/properties" << "script/0/event" << "{qqqqqq: a}";
        QTest::newRow("where a chapter starts")
            << "eventName/enum" << "lesson/chapters/0/from" << "{event: qqqqqq}";
        QTest::newRow("views") << "view/enum" << "lesson/chapters/0"
                               << "{title: a, view: qqqqqq}";
    }

    void hasTheReadersChoices()
    {
        QFETCH(QString, inSchema);
        QFETCH(QString, inScenario);
        QFETCH(QString, nonsense);
        const Value scenario = withValueAt(scenarioOfEveryPart(), pathOfSteps(inScenario),
                                           treeOfText(nonsense.toStdString()));
        QVERIFY(!meetsSchema(scenario, scenarioSchema()));
        QStringList offered = QRegularExpression("one of (.*), not")
                                  .match(readersRemarks(scenario).value(0))
                                  .captured(1)
                                  .split(", ");
        offered.sort();
        QCOMPARE(sortedNamesIn(valueAt(scenarioSchema()["$defs"], pathOfSteps(inSchema))), offered);
    }

    void takesEveryBuiltInScenario()
    {
        const QFileInfoList files = QDir("scenarios").entryInfoList({"*.scenario.yaml"});
        QVERIFY(!files.isEmpty());
        for (const QFileInfo& file : files) {
            QVERIFY2(meetsSchema(treeOfText(fileText(file.filePath())), scenarioSchema()),
                     qPrintable(file.fileName()));
        }
    }
};

ROLLSCOPE_SUITE(TestSchema)
#include "schema_test.moc"
