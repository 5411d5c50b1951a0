import { Card, Empty, Table } from "../../ui/controls";
import { useQuery, useSession } from "../api";
import { Heading, Loaded, When } from "../parts";

export function Audit() {
  const query = useQuery("audit/list", { project: useSession().view.project }, 5000);
  return (
    <>
      <Heading
        title="Audit log"
        note="Every change made with the admin token. Identifiers are masked."
      />
      <Card title="Latest changes">
        <Loaded query={query}>
          {({ entries }) =>
            entries.length === 0 ? (
              <Empty title="No changes yet">
                Keys, overrides, resets and plans are recorded here.
              </Empty>
            ) : (
              <Table
                headings={["When", "Change", "Detail"]}
                rows={entries.map(({ at, action, detail }, index) => [
                  `${at}/${index}`,
                  <When time={at} />,
                  <strong>{action}</strong>,
                  detail,
                ])}
              />
            )
          }
        </Loaded>
      </Card>
    </>
  );
}
