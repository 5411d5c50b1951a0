import type { Status } from "@lymit/admin-api";
import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Query, useQuery, useSession } from "./api";

const StatusContext = createContext<Query<Status>>({});

export function StatusProvider({ children }: { children: ComponentChildren }) {
  const { project } = useSession().view;
  const status = useQuery("status/get", { project }, 1500);
  return <StatusContext.Provider value={status}>{children}</StatusContext.Provider>;
}

export const useStatus = () => useContext(StatusContext);

/** Whether this is `lymit dashboard`, on an app's own store. */
export const useIsDirect = () => useStatus().data?.isDirect ?? false;

export function ServerOnly({ children }: { children: ComponentChildren }) {
  return useIsDirect() ? null : children;
}
