import { useState } from "preact/hooks";
import { Alert, Card, CopyButton, Field, Segments } from "../ui/controls";
import {
  ALGORITHMS,
  asCode,
  declare,
  fieldsOf,
  type LabAlgorithm,
  labelsOf,
  PRESETS,
  type Settings,
  toQuery,
} from "./settings";

export function SettingsCard({
  settings,
  onChange,
}: {
  settings: Settings;
  onChange(settings: Settings): void;
}) {
  // What is typed can be wrong for a moment. The lab runs on the last settings that were right.
  const [draft, setDraft] = useState(settings);
  const [error, setError] = useState<string>();
  function change(part: Partial<Settings>) {
    const next = { ...draft, ...part };
    setDraft(next);
    try {
      declare(next);
      setError(undefined);
      onChange(next);
    } catch (thrown) {
      setError((thrown as Error).message);
    }
  }
  const labels = labelsOf(draft);
  const amount = (name: "ceiling" | "rate" | "cost") => (
    <Field
      label={labels[name]}
      type="number"
      min={0}
      value={Number.isNaN(draft[name]) ? "" : draft[name]}
      onInput={({ currentTarget }) => change({ [name]: currentTarget.valueAsNumber })}
    />
  );
  const [, period, rate] = fieldsOf(draft.algorithm);

  return (
    <Card
      title="Limiter"
      class="settings"
      actions={
        <Segments
          label="Mode"
          value={draft.mode}
          onChange={(mode) => change(PRESETS[mode])}
          options={[
            ["requests", "Requests"],
            ["llm", "LLM tokens"],
          ]}
        />
      }
    >
      <fieldset class="choices">
        <legend class="unseen">Algorithm</legend>
        {Object.entries(ALGORITHMS).map(([algorithm, { name, tradeOff }]) => (
          <label key={algorithm}>
            <input
              type="radio"
              name="algorithm"
              checked={algorithm === draft.algorithm}
              onChange={() => change({ algorithm: algorithm as LabAlgorithm })}
            />
            {name}
            <small class="muted">{tradeOff}</small>
          </label>
        ))}
      </fieldset>
      <div class="fields">
        {amount("ceiling")}
        {amount("cost")}
        {rate && amount("rate")}
        <Field
          label={labels.period}
          value={draft[period]}
          onInput={({ currentTarget }) => change({ [period]: currentTarget.value })}
        />
      </div>
      <Alert>
        {error && `${error} Until then, the lab runs on the last settings that worked.`}
      </Alert>
      {!error && (
        <div class="row">
          <CopyButton text={asCode(settings)}>Copy config</CopyButton>
          <CopyButton text={new URL(toQuery(settings), location.href).href}>Copy link</CopyButton>
        </div>
      )}
    </Card>
  );
}
