import js from "@eslint/js";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "write"];

export default [
    js.configs.recommended,
    {
        languageOptions: { sourceType: "script" },
        rules: {
            "no-undef": "off", // tsc finds these, and knows that the scripts share one scope
            "curly": "error",
            "eqeqeq": "error",
            "no-eval": "error",
            "no-shadow": "error",
            "no-var": "error",
            "prefer-const": "error",
            "no-restricted-properties": [
                "error",
                ...markup.map(property => ({ property, message: "Users' text must stay text." })),
            ],
        },
    },
];
