// In C, as the header of Cyclone's domain is not valid C++.
#include "ros2/own_addresses.h"

#include <dds/ddsi/ddsi_domaingv.h>
#include <dds/ddsi/ddsi_serdata.h>
#include <string.h>

#include "ros2/cyclone.h"

dds_return_t reach_every_own_address(dds_entity_t participant) {
  // Any sample leads to its domain, and there is always one that describes the participant.
  const dds_entity_t reader =
      CYCLONE(dds_create_reader)(participant, DDS_BUILTIN_TOPIC_DCPSPARTICIPANT, NULL, NULL);
  struct ddsi_serdata* sample = NULL;
  dds_sample_info_t info;
  if (CYCLONE(dds_takecdr)(reader, &sample, 1, &info, DDS_ANY_STATE) != 1) return DDS_RETCODE_NO_DATA;
  struct ddsi_domaingv* const domain = ddsrt_atomic_ldvoidp(&sample->type->gv);
  ddsi_serdata_unref(sample);
  if (domain == NULL || domain->n_interfaces != 1 || !domain->interfaces[0].loopback)
    return DDS_RETCODE_PRECONDITION_NOT_MET;
  memset(domain->interfaces[0].netmask.address, 0, sizeof domain->interfaces[0].netmask.address);
  return CYCLONE(dds_delete)(reader);
}
