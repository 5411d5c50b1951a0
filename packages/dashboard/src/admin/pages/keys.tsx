import { useState } from "preact/hooks";
import { Alert, Badge, Card, CopyButton, Empty, Field, Segments, Table } from "../../ui/controls";
import { useAction, useQuery, useSession } from "../api";
import { ConfirmButton, Heading, Loaded, When } from "../parts";

export function Keys() {
  const { project } = useSession().view;
  const query = useQuery("keys/list", { project }, 10_000);
  const [mode, setMode] = useState<"live" | "test">("live");
  const [created, setCreated] = useState<string>();
  const action = useAction();
  const create = action.submit(async (admin, { name }, form) => {
    setCreated((await admin("keys/create", { project, mode, name })).apiKey);
    form.reset();
  });
  return (
    <>
      <Heading
        title="Keys"
        note="Apps send one with each call. Test keys have counters of their own."
      />
      <Card title="New key">
        <form class="fields" onSubmit={create}>
          <Field label="What it is for" name="name" placeholder="Web app" maxLength={100} />
          <Segments
            label="Mode"
            value={mode}
            onChange={setMode}
            options={[
              ["live", "Live"],
              ["test", "Test"],
            ]}
          />
          <button type="submit" class="primary" disabled={action.busy}>
            Create key
          </button>
        </form>
        <Alert>{action.error}</Alert>
        {created && (
          <div class="secret stack" role="status">
            <p>Copy it now. It is stored only as a hash, so it cannot be shown again.</p>
            <div class="row">
              <code>{created}</code>
              <CopyButton text={created}>Copy</CopyButton>
            </div>
          </div>
        )}
      </Card>
      <Card title={`Keys of ${project}`}>
        <Loaded query={query}>
          {({ keys }) =>
            keys.length === 0 ? (
              <Empty title="No keys yet">
                Create one above, and give it to your app as LYMIT_API_KEY.
              </Empty>
            ) : (
              <Table
                headings={["Name", "Key", "Created", "Status", ""]}
                rows={keys.map(({ id, name, hint, createdAt, revokedAt }) => [
                  id,
                  name || id,
                  <code>{hint}</code>,
                  <When time={createdAt} />,
                  <Badge tone={revokedAt ? "plain" : "good"}>
                    {revokedAt ? "revoked" : "active"}
                  </Badge>,
                  !revokedAt && (
                    <ConfirmButton
                      question="Really revoke?"
                      onConfirm={() => action.run((admin) => admin("keys/revoke", { id }))}
                    >
                      Revoke
                    </ConfirmButton>
                  ),
                ])}
              />
            )
          }
        </Loaded>
      </Card>
    </>
  );
}
