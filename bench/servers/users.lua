-- For wrk: 10,000 users in turn.
local requests, turn = {}, 0

function init()
  for user = 1, 10000 do requests[user] = wrk.format(nil, nil, { ["x-user"] = "user_" .. user }) end
end

function request()
  turn = turn % 10000 + 1
  return requests[turn]
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format('{"rate":%f,"p99":%f,"failed":%d}', summary.requests / summary.duration * 1e6,
    latency:percentile(99) / 1000, errors.status + errors.read + errors.write + errors.timeout))
end
