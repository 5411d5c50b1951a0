import type { Key } from "@lymit/admin-api";
import { useEffect, useState } from "preact/hooks";
import { Badge, Card, CopyButton, Empty, Field, Select, Table } from "../../ui/controls";
import { useQuery, useSession } from "../api";
import { type Change, ChangeButton } from "../change";
import { Heading, Loaded, When } from "../parts";

type Created = Key & { apiKey: string };

/** Its page may have been left while it was made, so it is kept here until that has it. */
let unseen: Created | undefined;

function createKey(project: string): Change {
  // The same seed gives the same key, so a second try after a lost reply makes no other.
  const seed = crypto.getRandomValues(new BigUint64Array(4)).join("-");
  return {
    title: `New key for ${project}`,
    verb: "Create key",
    body: (
      <div class="fields">
        <Field label="What it is for" name="name" placeholder="Web app" maxLength={100} />
        <Select
          label="Mode"
          name="mode"
          options={[
            ["live", "Live"],
            ["test", "Test"],
          ]}
        />
      </div>
    ),
    async run(admin, { name, mode }) {
      unseen = await admin("keys/create", { project, name, seed, mode: mode as Key["mode"] });
      location.hash = "/keys";
      return "Created a key.";
    },
  };
}

function revokeKey({ id, name, hint }: Key): Change {
  return {
    title: `Revoke ${name || id}?`,
    verb: "Revoke",
    isDangerous: true,
    body: (
      <p>
        Within 2 seconds, every call with <code>{hint}</code> fails. That cannot be undone.
      </p>
    ),
    async run(admin) {
      await admin("keys/revoke", { id });
      return `Revoked ${name || id}.`;
    },
  };
}

export function Keys() {
  const { project } = useSession().view;
  const query = useQuery("keys/list", { project }, 10_000);
  const [created, setCreated] = useState<Created>();
  useEffect(() => {
    if (unseen) setCreated(unseen);
    unseen = undefined;
  });
  const isRevoked = query.data?.keys.some(({ id, revokedAt }) => id === created?.id && revokedAt);
  return (
    <>
      <Heading
        title="Keys"
        note="Apps send one with each call. Test keys have counters of their own."
      >
        <ChangeButton class="primary" change={() => createKey(project)}>
          New key
        </ChangeButton>
      </Heading>
      {created && !isRevoked && (
        <div class="secret stack" role="status">
          <p>Copy it now. It is stored only as a hash, so it cannot be shown again.</p>
          <div class="row">
            <code>{created.apiKey}</code>
            <CopyButton text={created.apiKey}>Copy</CopyButton>
          </div>
        </div>
      )}
      <Card title={`Keys of ${project}`}>
        <Loaded query={query}>
          {({ keys }) =>
            keys.length === 0 ? (
              <Empty title="No keys yet">
                Create one, and give it to your app as LYMIT_API_KEY.
              </Empty>
            ) : (
              <Table
                headings={["Name", "Key", "Created", "Status", ""]}
                rows={keys.map((key) => [
                  key.id,
                  key.name || key.id,
                  <code>{key.hint}</code>,
                  <When time={key.createdAt} />,
                  <Badge tone={key.revokedAt ? "plain" : "good"}>
                    {key.revokedAt ? "revoked" : "active"}
                  </Badge>,
                  !key.revokedAt && (
                    <ChangeButton class="danger" change={() => revokeKey(key)}>
                      Revoke
                    </ChangeButton>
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
