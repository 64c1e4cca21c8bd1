#include "model/kubernetes/api/read_object.h"
#include "tests/support/documents.h"
#include "tests/support/suites.h"

#include <QRegularExpression>
#include <QTest>

#include <nlohmann/json.hpp>

#include <fstream>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

/// Holds the readers and their warnings to what record_validation.py heard from a real API server.
class TestRecordedValidation : public QObject {
    Q_OBJECT

private slots:
    void agreesWithTheApiServer();
};

namespace {

nlohmann::json variedObject(nlohmann::json object, const nlohmann::json& path,
                            const nlohmann::json& value)
{
    nlohmann::json::json_pointer pointer;
    for (const nlohmann::json& key : path) {
        pointer /= key.is_string() ? key.get<std::string>() : key.dump();
    }
    if (value.is_null()) {
        return object.patch({{{"op", "remove"}, {"path", pointer.to_string()}}});
    }
    object[pointer] = value;
    return object;
}

/// The first error, or else the first warning that kubectl would refuse the object.
std::string refusalOf(const nlohmann::json& object)
{
    Problems problems;
    readObject(parsedTree(QString::fromStdString(object.dump())), problems);
    for (const Problem& warning : problems.warnings) {
        if (warning.message.ends_with("kubectl would refuse this.")) {
            problems.errors.push_back(warning);
        }
    }
    return problems.errors.empty() ? "" : problems.errors.front().message;
}

/// Errors for what the API server takes: Rollscope's limit, and values that make no sense.
bool isStricterOnPurpose(const std::string& refusal)
{
    static const QRegularExpression errors(
        R"(over Rollscope's limit|\.restartPolicy: Unsupported value: .*"OnFailure"$|)"
        R"(Constraints\[0\]\.topologyKey: Invalid value|^metadata\.name: Invalid value|)"
        R"(may not use ReadWriteOncePod with|nvidia.com/gpu: Invalid value: 0.5)");
    return errors.match(QString::fromStdString(refusal)).hasMatch();
}

} // namespace

void TestRecordedValidation::agreesWithTheApiServer()
{
    std::ifstream file("tests/conformance/validation/answers.jsonl");
    nlohmann::json object;
    int compared = 0;
    int differences = 0;
    const auto compare = [&](const nlohmann::json& sent, bool accepted, const std::string& name) {
        ++compared;
        if (const std::string refusal = refusalOf(sent);
            accepted ? !refusal.empty() && !isStricterOnPurpose(refusal) : refusal.empty()) {
            ++differences;
            qWarning("%s: %s", name.c_str(), accepted ? refusal.c_str() : "passed in silence");
        }
    };
    int number = 0;
    for (std::string text; std::getline(file, text);) {
        const auto line = nlohmann::json::parse(text);
        const std::string where = "line " + std::to_string(++number);
        if (line.is_object()) {
            object = line["object"];
            compare(object, line["accepted"], where);
            continue;
        }
        for (const bool accepted : {true, false}) {
            for (const nlohmann::json& value : line[accepted ? 1 : 2]) {
                compare(variedObject(object, line[0], value), accepted,
                        where + ' ' + line[0].dump() + " = " + value.dump());
            }
        }
    }
    QVERIFY(compared > 1000);
    QCOMPARE(differences, 0);
}

ROLLSCOPE_SUITE(TestRecordedValidation)
#include "validation_answers_test.moc"
