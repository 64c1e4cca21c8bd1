#include "model/kubernetes/kubectl/container_files.h"

#include "model/kubernetes/kubectl/status.h"
#include "model/kubernetes/kubectl/text_filters.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <map>

namespace rollscope::kubernetes::kubectl {
namespace {

constexpr std::string_view unknownFilesRemark =
    "[simulated] Only the files that Kubernetes puts in a container are known.";

struct ContainerFile {
    bool isFolder = true;
    std::optional<std::string> text{}; ///< nothing if it is not known
    bool isComplete = false;           ///< all that is in the folder is known
};

/// Follows "." and "..".
std::string absolutePath(const std::string& folder, const std::string& path)
{
    const std::string whole = path.starts_with('/') ? path : folder + '/' + path;
    std::string result;
    for (const std::string& step : splitAt(whole, '/')) {
        if (step == "..") {
            result.erase(std::min(result.rfind('/'), result.size()));
        } else if (!step.empty() && step != ".") {
            result += '/' + step;
        }
    }
    return result.empty() ? "/" : result;
}

std::string parentFolder(const std::string& path)
{
    return absolutePath(path, "..");
}

class ContainerFiles {
public:
    ContainerFiles(const CommandCall& call, const ExecTarget& target)
        : m_frame(call.frame), m_namespace(target.client.namespaceName)
    {
        m_files["/"].isComplete = true;
        for (const std::string& folder :
             splitAtBlanks("bin dev etc home lib proc root run sbin sys tmp usr var")) {
            add('/' + folder, {});
        }
        const Pod* pod = target.client.pod;
        addFile("/etc/hostname", target.hostname + '\n');
        addFile("/etc/hosts",
                "# Kubernetes-managed hosts file.\n127.0.0.1\tlocalhost\n" +
                    (pod != nullptr ? fmt::format("{}\t{}\n", addressOf(*pod), pod->name) : ""));
        addFile("/etc/resolv.conf",
                fmt::format("search {}.svc.cluster.local svc.cluster.local cluster.local\n"
                            "nameserver 10.96.255.10\noptions ndots:5\n",
                            m_namespace));
        const Value spec = pod != nullptr ? pod->podTemplate->tree["spec"] : Value();
        if (spec["automountServiceAccountToken"] != Value::boolean(false)) {
            const std::string folder = "/var/run/secrets/kubernetes.io/serviceaccount";
            add(folder, {.isComplete = true});
            addFile(folder + "/ca.crt", std::nullopt);
            addFile(folder + "/namespace", m_namespace);
            addFile(folder + "/token", std::nullopt);
        }
        if (target.container != nullptr) {
            addContainer(*target.container, spec["volumes"]);
        }
    }

    const std::string& workingFolder() const { return m_workingFolder; }

    /// Null if it is not known.
    const ContainerFile* find(const std::string& path) const
    {
        const auto found = m_files.find(path);
        return found == m_files.end() ? nullptr : &found->second;
    }

    std::vector<std::string> pathsIn(const std::string& folder) const
    {
        std::vector<std::string> paths;
        for (const auto& [path, file] : m_files) {
            if (path != "/" && parentFolder(path) == folder) {
                paths.push_back(path);
            }
        }
        return paths;
    }

    /// Those that a pattern of the shell matches.
    std::vector<std::string> pathsMatching(const std::string& pattern) const
    {
        std::vector<std::string> paths;
        for (const auto& [path, file] : m_files) {
            if (path != "/" &&
                fnmatch(pattern.c_str(), path.c_str(), FNM_PATHNAME | FNM_PERIOD) == 0) {
                paths.push_back(path);
            }
        }
        return paths;
    }

private:
    void add(const std::string& written, ContainerFile file)
    {
        constexpr std::size_t longestPath = 4096;
        if (written.size() > longestPath) {
            return;
        }
        std::string path = absolutePath("/", written);
        m_files[path] = std::move(file);
        while (path != "/") {
            path = parentFolder(path);
            m_files.try_emplace(path);
        }
    }

    void addFile(const std::string& path, std::optional<std::string> text)
    {
        add(path, {.isFolder = false, .text = std::move(text)});
    }

    void addContainer(const Container& container, const Value& volumes)
    {
        m_workingFolder = absolutePath("/", container.tree["workingDir"].text());
        if (m_workingFolder != "/") {
            add(m_workingFolder, {});
        }
        const Amount limit = container.limits.of("memory");
        addFile("/sys/fs/cgroup/memory.max", limit > 0 ? fmt::format("{}\n", limit) : "max\n");
        for (const Value& mount : container.tree["volumeMounts"].items()) {
            for (const Value& volume : volumes.items()) {
                if (volume["name"] == mount["name"]) {
                    addMount(mount, volume);
                }
            }
        }
    }

    /// The files of a `configMap` source, by their path in the volume.
    Labels filesOf(const Value& source) const
    {
        const auto* config = m_frame.find<ConfigMap>(source["name"].text(), m_namespace);
        if (config == nullptr || source["items"].items().empty()) {
            return config == nullptr ? Labels() : config->data;
        }
        Labels files;
        for (const Value& item : source["items"].items()) {
            if (const auto key = config->data.find(item["key"].text()); key != config->data.end()) {
                files[item["path"].text()] = key->second;
            }
        }
        return files;
    }

    void addMount(const Value& mount, const Value& volume)
    {
        const std::string& path = mount["mountPath"].text();
        Labels files = filesOf(volume["configMap"]);
        for (const Value& source : volume["projected"]["sources"].items()) {
            files.merge(filesOf(source["configMap"]));
        }
        if (const std::string& part = mount["subPath"].text(); !part.empty()) {
            files.contains(part) ? addFile(path, files[part]) : add(path, {});
            return;
        }
        add(path, {.isComplete = volume["configMap"].isSet()});
        for (const auto& [name, text] : files) {
            addFile(fmt::format("{}/{}", path, name), text);
        }
    }

    const Frame& m_frame;
    std::string m_namespace;
    std::string m_workingFolder = "/";
    std::map<std::string, ContainerFile> m_files;
};

/// The programs that read a container's files, in one working folder.
class FilePrograms {
public:
    FilePrograms(const CommandCall& call, const ExecTarget& target)
        : m_call(call), m_files(call, target),
          m_folder(call.shell.containerFolder.empty() ? m_files.workingFolder()
                                                      : call.shell.containerFolder)
    {
    }

    const std::string& folder() const { return m_folder; }

    void list(std::span<const std::string> words) const
    {
        std::vector<std::string> names;
        bool isLong = false;
        for (const std::string& word : words) {
            if (word.starts_with('-')) {
                isLong |= !word.starts_with("--") && word.find('l') != word.npos;
            } else {
                std::ranges::move(namesMatching(word), std::back_inserter(names));
            }
        }
        bool isComplete = true;
        for (const std::string& name : names.empty() ? std::vector<std::string>{"."} : names) {
            const ContainerFile& file = required("ls", name);
            if (!file.isFolder) {
                printEntry(name, file, isLong);
                continue;
            }
            if (names.size() > 1) {
                m_call.print(name + ':');
            }
            for (const std::string& path : m_files.pathsIn(absolutePath(m_folder, name))) {
                printEntry(path.substr(path.rfind('/') + 1), *m_files.find(path), isLong);
            }
            isComplete &= file.isComplete;
        }
        if (!isComplete) {
            m_call.warn(unknownFilesRemark);
        }
    }

    void changeFolder(const std::string& name) const
    {
        if (!required("cd", name).isFolder) {
            throw ProgramFailure(1, fmt::format("cd: {}: Not a directory", name));
        }
        if (!m_call.shell.containerShell.empty()) {
            m_call.shell.containerFolder = absolutePath(m_folder, name);
        }
    }

    void filter(const std::string& program, std::span<const std::string> words) const
    {
        std::vector<std::string> command{program};
        command.insert(command.end(), words.begin(), words.end());
        std::vector<std::string> operands = takeFileNames(command);
        const bool descends = readsFolders(command);
        if (descends && operands.empty()) {
            operands.emplace_back(".");
        }
        std::vector<NamedText> files;
        bool isComplete = true;
        for (const std::string& operand : operands) {
            for (const std::string& name : namesMatching(operand)) {
                if (descends && required(program, name).isFolder) {
                    isComplete &= addFilesUnder(files, name);
                    command.insert(command.begin() + 1, "--with-filename");
                } else {
                    files.push_back({name, textOf(program, name)});
                }
            }
        }
        const FilteredText result = operands.empty() ? filterText(command, m_call.output.input)
                                                     : filterFiles(command, files);
        if (!isComplete) {
            m_call.warn(unknownFilesRemark);
        }
        m_call.output.standardOutput += result.text;
        if (!result.ok) {
            throw ProgramFailure(1, "");
        }
    }

private:
    /// Returns whether those are all that the folder holds.
    bool addFilesUnder(std::vector<NamedText>& files, const std::string& name) const
    {
        const std::string folder = absolutePath(m_folder, name);
        bool isComplete = m_files.find(folder)->isComplete;
        for (const std::string& path : m_files.pathsIn(folder)) {
            const ContainerFile& file = *m_files.find(path);
            const std::string inner =
                name + path.substr(path.rfind('/') + (name.ends_with('/') ? 1 : 0));
            if (file.text) {
                files.push_back({inner, *file.text});
            } else {
                isComplete &= file.isFolder && addFilesUnder(files, inner);
            }
        }
        return isComplete;
    }

    /// Expands `*`, `?` and `[...]`. A word that matches nothing stays as it is.
    std::vector<std::string> namesMatching(const std::string& word) const
    {
        if (word.find_first_of("*?[") == word.npos) {
            return {word};
        }
        std::vector<std::string> names = m_files.pathsMatching(absolutePath(m_folder, word));
        const std::string here = m_folder == "/" ? m_folder : m_folder + '/';
        for (std::string& name : names) {
            name.erase(0, !word.starts_with('/') && name.starts_with(here) ? here.size() : 0);
        }
        return names.empty() ? std::vector{word} : names;
    }

    const ContainerFile& required(std::string_view program, const std::string& name) const
    {
        const std::string path = absolutePath(m_folder, name);
        if (const ContainerFile* file = m_files.find(path)) {
            return *file;
        }
        const ContainerFile* parent = m_files.find(parentFolder(path));
        const bool isCertain = parent != nullptr && parent->isComplete && parentFolder(path) != "/";
        throw ProgramFailure(1, fmt::format("{}: {}: No such file or directory{}{}", program, name,
                                            isCertain ? "" : "\n",
                                            isCertain ? "" : unknownFilesRemark));
    }

    std::string textOf(const std::string& program, const std::string& name) const
    {
        const ContainerFile& file = required(program, name);
        if (file.isFolder) {
            throw ProgramFailure(1, fmt::format("{}: {}: Is a directory", program, name));
        }
        if (!file.text) {
            throw notSimulated("the content of " + name);
        }
        return *file.text;
    }

    void printEntry(const std::string& name, const ContainerFile& file, bool isLong) const
    {
        m_call.print(isLong ? fmt::format("{} root root {:>6} {}",
                                          file.isFolder ? "drwxr-xr-x" : "-rw-r--r--",
                                          file.text ? std::to_string(file.text->size()) : "-", name)
                            : name);
    }

    const CommandCall& m_call;
    ContainerFiles m_files;
    std::string m_folder;
};

void listMounts(const CommandCall& call, const ExecTarget& target)
{
    call.print("overlay on /");
    if (target.container != nullptr) {
        for (const Value& mount : target.container->tree["volumeMounts"].items()) {
            call.print(fmt::format("{} on {}", mount["name"].text(), mount["mountPath"].text()));
        }
    }
    call.warn("[simulated] These are the container's volumes. Their sizes are not known.");
}

} // namespace

bool runFileProgram(const CommandCall& call, const ExecTarget& target, const std::string& program,
                    std::span<const std::string> words)
{
    if (program == "ls") {
        FilePrograms(call, target).list(words);
    } else if (program == "cd") {
        FilePrograms(call, target).changeFolder(words.empty() ? "/root" : words.front());
    } else if (program == "pwd") {
        call.print(FilePrograms(call, target).folder());
    } else if (program == "mount" || program == "df") {
        listMounts(call, target);
    } else if (isTextFilter(program)) {
        FilePrograms(call, target).filter(program, words);
    } else {
        return false;
    }
    return true;
}

} // namespace rollscope::kubernetes::kubectl
